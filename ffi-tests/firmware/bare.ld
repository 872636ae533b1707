/* Every bare board. The link defines where its flash and RAM start, and the bytes of RAM. */
ENTRY(reset)

SECTIONS {
  stack_top = ram_start + ram_bytes;

  . = flash_start;
  .text : {
    KEEP(*(.vectors))
    *(.text .text.*)
  }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  data_in_flash = ALIGN(8);

  . = ram_start;
  .data : AT(data_in_flash) {
    data_start = .;
    *(.data .data.* .sdata .sdata.*)
    data_end = .;
  }
  .bss (NOLOAD) : {
    bss_start = .;
    *(.bss .bss.* .sbss .sbss.* COMMON)
    bss_end = .;
  }
  ASSERT(bss_end + 16K <= stack_top, "no room for the painted stack")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}
