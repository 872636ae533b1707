/* A PS-X EXE. */
ENTRY(start)
origin = 0x80010000;
offset = 2048;

SECTIONS {
  .header 0 : {
    QUAD(0x45584520582d5350) /* "PS-X EXE" */
    . = 0x10; LONG(start) LONG(0) LONG(origin) LONG(size)
    . = 0x30; LONG(0x801fff00) /* the stack */
  }
  INCLUDE in_ram.ld
  ASSERT(bss_end <= 0x80180000, "the program reaches the log")
}
