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

@ (to, from, length). It runs downward, by bytes until all three are multiples of four.
.pushsection .text.__aeabi_memcpy, "ax", %progbits
.balign 2
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
jostle_entry __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8
    movs r3, r0
    orrs r3, r1
    orrs r3, r2
    lsls r3, r3, #30
    beq 3f
    subs r2, #1
    bhs 1b
    bx lr
2:  ldr r3, [r1, r2]
    str r3, [r0, r2]
3:  subs r2, #4
    bhs 2b
    bx lr
.popsection

@ (to, from, length). Moving up is such a copy. Moving down runs upward.
.pushsection .text.__aeabi_memmove, "ax", %progbits
.balign 2
1:  ldrb r3, [r1]
    strb r3, [r0]
    adds r0, #1
    adds r1, #1
jostle_entry __aeabi_memmove, __aeabi_memmove4, __aeabi_memmove8
    cmp r0, r1
    bhs 4f
    movs r3, r0
    orrs r3, r1
    orrs r3, r2
    lsls r3, r3, #30
    beq 3f
    subs r2, #1
    bhs 1b
    bx lr
2:  ldmia r1!, {{r3}}
    stmia r0!, {{r3}}
3:  subs r2, #4
    bhs 2b
    bx lr
4:  push {{r4, lr}}
    bl __aeabi_memcpy
    pop {{r4, pc}}
.popsection

@ (to, length) and (to, length, byte).
.pushsection .text.__aeabi_memset, "ax", %progbits
.balign 2
jostle_entry __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8
    movs r2, #0
jostle_entry __aeabi_memset, __aeabi_memset4, __aeabi_memset8
    lsls r3, r2, #24
    lsrs r2, r3, #8
    orrs r3, r2
    lsrs r2, r3, #16
    orrs r2, r3
1:  movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    beq 3f
    subs r1, #1
    blo 4f
    strb r2, [r0, r1]
    b 1b
2:  str r2, [r0, r1]
3:  subs r1, #4
    bhs 2b
4:  bx lr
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
