//! Copying, filling and comparing bytes, for Arm microcontrollers. The compiler calls these by name.
//! Rust's own are weak symbols of 1.4 KB, tuned for long runs, and Jostle's runs are a few words.
//!
//! They are Thumb-1, which every Arm runs, and each group has a section that the linker can drop.

core::arch::global_asm!(
    r#"
.macro jostle_entry names:vararg
.irp name, \names
    .weak \name
    .type \name, %function
\name:
.endr
.endm

@ (to, from, length). It runs upward: by bytes until both places are multiples of four, then by three
@ words, by words, and by bytes again.
.pushsection .text.__aeabi_memcpy, "ax", %progbits
.balign 2
jostle_entry __aeabi_memcpy
0:  movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    bne 6f
jostle_entry __aeabi_memcpy4, __aeabi_memcpy8
    subs r2, #12
    blo 2f
    push {{r4, r5}}
1:  ldmia r1!, {{r3, r4, r5}}
    stmia r0!, {{r3, r4, r5}}
    subs r2, #12
    bhs 1b
    pop {{r4, r5}}
2:  adds r2, #8
    blo 4f
3:  ldmia r1!, {{r3}}
    stmia r0!, {{r3}}
    subs r2, #4
    bhs 3b
4:  adds r2, #4
    beq 7f
6:  subs r2, #1
    blo 7f
    ldrb r3, [r1]
    strb r3, [r0]
    adds r0, #1
    adds r1, #1
    b 0b
7:  bx lr

@ (to, from, length). Moving down is such a copy. Moving up runs downward, by bytes.
jostle_entry __aeabi_memmove, __aeabi_memmove4, __aeabi_memmove8
    subs r3, r0, r1
    cmp r3, r2
    bhs 0b
8:  subs r2, #1
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    bne 8b
    bx lr
.popsection

@ (to, length) and (to, length, byte).
.pushsection .text.__aeabi_memset, "ax", %progbits
.balign 2
jostle_entry __aeabi_memclr4, __aeabi_memclr8
    movs r2, #0
    movs r3, #0
    b 3f
jostle_entry __aeabi_memclr
    movs r2, #0
jostle_entry __aeabi_memset, __aeabi_memset4, __aeabi_memset8
    lsls r3, r2, #24
    lsrs r2, r3, #8
    orrs r3, r2
    lsrs r2, r3, #16
    orrs r2, r3
1:  lsls r3, r0, #30
    bne 4f
    movs r3, r2
    b 3f
2:  stmia r0!, {{r2, r3}}
    stmia r0!, {{r2, r3}}
3:  subs r1, #16
    bhs 2b
    adds r1, #12
    blo 6f
7:  stmia r0!, {{r2}}
    subs r1, #4
    bhs 7b
6:  adds r1, #4
4:  subs r1, #1
    blo 5f
    strb r2, [r0]
    adds r0, #1
    b 1b
5:  bx lr
.popsection

@ (left, right, length).
.pushsection .text.memcmp, "ax", %progbits
.balign 2
jostle_entry memcmp
    push {{r4, lr}}
    movs r3, #0
1:  subs r2, #1
    blo 2f
    ldrb r3, [r0]
    ldrb r4, [r1]
    adds r0, #1
    adds r1, #1
    subs r3, r3, r4
    beq 1b
2:  movs r0, r3
    pop {{r4, pc}}
.popsection
"#
);
