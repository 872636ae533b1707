/* The cartridge's header, and the way from there to `start`. A console also checks the header for Nintendo's
 * logo, which an SDK's gbafix adds. */
  .section .header, "ax"
  .arm
  .global reset
reset:
  b 1f
  .org 0xb2
  .byte 0x96
  .org 0xc0
1:
  ldr sp, =stack_top
  ldr r0, =0x04000204 /* the cartridge's wait states: 3 and 1, with prefetch */
  ldr r1, =0x4317
  strh r1, [r0]
  ldr r0, =fast_in_rom
  ldr r1, =fast_start
  ldr r2, =fast_end
2:
  cmp r1, r2
  ldrlo r3, [r0], #4
  strlo r3, [r1], #4
  blo 2b
  ldr r0, =start
  bx r0
