/* A DOL file with one section. */
ENTRY(reset)
origin = 0x80003100;
offset = 256;

SECTIONS {
  .header 0 : {
    LONG(offset)
    . = 0x48; LONG(origin)
    . = 0x90; LONG(size)
    . = 0xd8; LONG(bss_start) LONG(bss_end - bss_start) LONG(reset)
  }
  INCLUDE in_ram.ld
}
