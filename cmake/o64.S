/* Lets code of the o64 ABI, such as libdragon's, call the o32 code that is all LLVM can make for MIPS III.
 *
 * The two pass their first four arguments alike, as long as the first is no float. They differ in that o64
 * keeps all 64 bits of a saved register, and gives each argument 8 bytes of stack where o32 gives 4.
 * JostleSeal.cmake appends a `thunk` for each function. */

#define ARGUMENT(n) (4 * (n)) /* counted from 0, as o32 has it */
#define SAVED 32
#define CALLBACK 112 /* the game's function, and its context */
#define FRAME 128
#define O64_ARGUMENT(n) (FRAME + 8 * (n) + 4) /* the low half, which is last */

  .macro each_saved instruction
  .set offset, SAVED
  .irp register, 16, 17, 18, 19, 20, 21, 22, 23, 30, 31
  \instruction $\register, offset($sp)
  .set offset, offset + 8
  .endr
  .endm

  .macro open_frame
  addiu $sp, -FRAME
  each_saved sd
  .irp n, 4, 5, 6, 7
  lw $8, O64_ARGUMENT(\n)($sp)
  sw $8, ARGUMENT(\n)($sp)
  .endr
  .endm

  .macro thunk name
  .section .text.\name, "ax"
  .global \name
  .type \name, @function
\name:
  la $25, o32_\name
  .ifdef enter_\name
  j enter_\name
  .else
  j enter
  .endif
  .endm

  .section .text.enter, "ax"
enter:
  open_frame
call:
  jalr $25
  each_saved ld
  addiu $sp, FRAME
  jr $31

/* These two take a function of the game's and its context. They pass `call_back` and the pair instead. */
enter_jostle_step_traced:
  open_frame
  beqz $6, call
  sw $6, CALLBACK($sp)
  sw $7, CALLBACK + 4($sp)
  la $6, call_back
  addiu $7, $sp, CALLBACK
  b call

enter_jostle_draw:
  open_frame
  lw $8, ARGUMENT(4)($sp)
  lw $9, ARGUMENT(5)($sp)
  beqz $8, call
  sw $8, CALLBACK($sp)
  sw $9, CALLBACK + 4($sp)
  la $8, call_back
  addiu $9, $sp, CALLBACK
  sw $8, ARGUMENT(4)($sp)
  sw $9, ARGUMENT(5)($sp)
  b call

/* An o64 function may store its four arguments in 32 bytes of its caller's stack. */
call_back:
  addiu $sp, -40
  sd $31, 32($sp)
  lw $25, 0($4)
  lw $4, 4($4)
  jalr $25
  ld $31, 32($sp)
  addiu $sp, 40
  jr $31

