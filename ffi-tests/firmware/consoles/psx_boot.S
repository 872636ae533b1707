/* Stands in for the PlayStation's BIOS. It clears and turns on the instruction cache, as the BIOS would, and goes
 * to the address where Beetle puts a call of its own loader. */
#define CACHE_CONTROL 0xfffe0130
#define RAM_SIZE 0x1f801060
#define STATUS $12

  .macro set_status value
  li $8, \value
  mtc0 $8, STATUS
  nop
  nop
  .endm

  .macro store address, value
  li $8, \value
  sw $8, \address
  .endm

  store CACHE_CONTROL, 0x804 /* stores clear the tags */
  set_status 0x10000         /* and go only to the cache */
  li $9, 4096
1:
  addiu $9, -16
  sw $0, 0($9)
  bnez $9, 1b
  set_status 0
  store CACHE_CONTROL, 0x1e988
  store RAM_SIZE, 0xb88
  li $sp, 0x801fff00
  li $8, 0xbfc06990
  jr $8
  .org 512 << 10
