/* A cartridge, whose header and boot code are run from the RSP's memory. */
ENTRY(start)
origin = 0x80000400;
offset = 4096;

SECTIONS {
  .header 0xa4000000 : AT(0) {
    LONG(0x80371240) LONG(15) LONG(origin) /* the bus's timing, the clock rate and the start */
    . = 0x3c; LONG(0x4500) /* the region */
    KEEP(*(.boot))
  }
  INCLUDE in_ram.ld
  last_offset = size - 1;
}
