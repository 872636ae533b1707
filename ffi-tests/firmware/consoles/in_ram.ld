/* The part of a linker script for a console that loads its whole program into RAM, at `origin` and from `offset`
 * in the file. */
.text origin : AT(offset) { *(.text .text.*) }
.data : {
  *(.rodata .rodata.* .sdata2 .sdata2.* .got2 .data .data.* .sdata .sdata.*)
  . = ALIGN(2048);
}
size = . - origin;
data_in_flash = .; data_start = .; data_end = .;
.bss (NOLOAD) : {
  bss_start = .;
  *(.bss .bss.* .sbss .sbss.* COMMON)
  bss_end = .;
}
/DISCARD/ : { *(.MIPS.* .reginfo .pdr .eh_frame .note.*) }
