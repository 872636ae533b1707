/* The 32 KB of fast RAM hold the code of .iwram, the data of .bss.fast, which is not cleared, and the stack. */
ENTRY(reset)

MEMORY {
  ROM : ORIGIN = 0x08000000, LENGTH = 32M
  FAST : ORIGIN = 0x03000000, LENGTH = 32K - 256
  SLOW : ORIGIN = 0x02000000, LENGTH = 256K
}

SECTIONS {
  .header : { KEEP(*(.header)) } > ROM
  .iwram : ALIGN(4) { fast_start = .; *(.iwram) . = ALIGN(4); fast_end = .; } > FAST AT > ROM
  .text : { *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > ROM
  .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > SLOW AT > ROM
  .fast (NOLOAD) : { *(.bss.fast) } > FAST
  .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; } > SLOW
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }

  fast_in_rom = LOADADDR(.iwram);
  data_in_flash = LOADADDR(.data);
  stack_top = ORIGIN(FAST) + LENGTH(FAST);
  ASSERT(ADDR(.fast) + SIZEOF(.fast) + 6K <= stack_top, "no room for the stack")
}
