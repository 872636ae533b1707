/* Never compiles. Its errors say which Rust target matches the C compiler and its flags, or which SDK it is.
 * A name with no dashes is that of a specification in toolchains/. */

#if defined(__XTENSA__)
#error sdk: xtensa
#elif defined(__NDS__)
#error sdk: nds
#elif defined(__3DS__)
#error sdk: 3ds
#elif defined(__SWITCH__)
#error sdk: switch

#elif defined(__gnu_linux__) && defined(__x86_64__)
#error rust target: x86_64-unknown-linux-gnu
#elif defined(__gnu_linux__) && defined(__i386__)
#error rust target: i686-unknown-linux-gnu
#elif defined(__gnu_linux__) && defined(__AARCH64EL__)
#error rust target: aarch64-unknown-linux-gnu
#elif defined(__gnu_linux__) && defined(__ARMEL__) && defined(__ARM_PCS_VFP) && __ARM_ARCH >= 7
#error rust target: armv7-unknown-linux-gnueabihf
#elif defined(__gnu_linux__) && defined(__ARMEL__) && defined(__ARM_PCS_VFP) && __ARM_ARCH == 6
#error rust target: arm-unknown-linux-gnueabihf
#elif defined(__gnu_linux__) && defined(__ARMEL__) && !defined(__ARM_PCS_VFP) && __ARM_ARCH >= 6
#error rust target: arm-unknown-linux-gnueabi
#elif defined(__gnu_linux__) && defined(__ARMEL__) && __ARM_ARCH == 5
#error rust target: armv5te-unknown-linux-gnueabi
#elif defined(__gnu_linux__) && defined(__powerpc__) && !defined(__powerpc64__)
#error rust target: powerpc-unknown-linux-gnu
#elif defined(__linux__)

#elif defined(__MINGW32__) && defined(__x86_64__)
#error rust target: x86_64-pc-windows-gnu
#elif defined(__MINGW32__) && defined(__i386__)
#error rust target: i686-pc-windows-gnu
#elif defined(_MSC_VER) && defined(_M_ARM64)
#error rust target: aarch64-pc-windows-msvc
#elif defined(_MSC_VER) && defined(_M_X64)
#error rust target: x86_64-pc-windows-msvc
#elif defined(_MSC_VER) && defined(_M_IX86)
#error rust target: i686-pc-windows-msvc

#elif defined(GEKKO) || defined(__gamecube__) || defined(__wii__)
#error rust target: gamecube
#elif defined(__ARM_ARCH_4T__)
#error rust target: gba
#elif defined(__ARM_ARCH_6M__)
#error rust target: thumbv6m-none-eabi
#elif defined(__ARM_ARCH_7M__)
#error rust target: thumbv7m-none-eabi
#elif defined(__ARM_ARCH_7EM__) && defined(__ARM_PCS_VFP)
#error rust target: thumbv7em-none-eabihf
#elif defined(__ARM_ARCH_7EM__)
#error rust target: thumbv7em-none-eabi
#elif defined(__ARM_ARCH_8M_BASE__)
#error rust target: thumbv8m.base-none-eabi
#elif defined(__ARM_ARCH_8M_MAIN__) && defined(__ARM_PCS_VFP)
#error rust target: thumbv8m.main-none-eabihf
#elif defined(__ARM_ARCH_8M_MAIN__)
#error rust target: thumbv8m.main-none-eabi

#elif defined(__riscv) && __riscv_xlen == 32 && defined(__riscv_compressed) && defined(__riscv_mul) \
    && !defined(__riscv_32e)
#if defined(__riscv_float_abi_soft)
#error rust target: riscv32imc-unknown-none-elf
#elif defined(__riscv_float_abi_single)
#error rust target: riscv32imafc-unknown-none-elf
#endif
#endif

/* With softfp, Rust's target would leave the FPU unused. */
#if defined(__ARM_FP) && !defined(__ARM_PCS_VFP)
#if defined(__ARM_ARCH_7EM__)
#error rust processor: cortex-m4
#elif defined(__ARM_ARCH_8M_MAIN__)
#error rust processor: cortex-m33
#elif defined(__gnu_linux__)
#error rust processor: arm1176jzf-s
#endif
#endif

#error unknown
