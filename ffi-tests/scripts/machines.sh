# shellcheck shell=bash disable=SC2034,SC2154
# The boards: how to build for each, and how to run what was built. It follows common.sh.

all_boards=(host host-ftz cortex-m4f cortex-m0 rv32imc powerpc aarch64)

# describe BOARD sets:
#   target    Rust's name for it
#   tools     the prefix of its gcc and binutils
#   flags     for gcc
#   support   the files that give board.h
#   emulator  the command that takes the program's path
#   packages  for `need`
#   is_bare   1 if it has no operating system
describe() {
    is_bare=0 flags=() emulator=() support=(ffi-tests/firmware/hosted.c)
    case $1 in
    host | host-ftz)
        target=$host tools='' packages=(gcc=gcc)
        [[ $1 == host ]] || flags=(-DFLUSH_TO_ZERO)
        ;;
    cortex-m4f)
        target=thumbv7em-none-eabihf
        cortex_m -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16
        emulator=(qemu-system-arm -M mps2-an386 "${emulator[@]}")
        ;;
    cortex-m0)
        target=thumbv6m-none-eabi
        cortex_m -mcpu=cortex-m0
        emulator=(qemu-system-arm -M microbit -global nrf51-soc.flash-size=4194304
            -global "nrf51-soc.sram-size=$ram_bytes" "${emulator[@]}")
        ;;
    rv32imc)
        target=riscv32imc-unknown-none-elf tools=riscv64-unknown-elf-
        packages=("${tools}gcc=gcc-riscv64-unknown-elf" qemu-system-riscv32=qemu-system-misc)
        bare riscv.c 0x80000000 0x80400000 -march=rv32imc -mabi=ilp32
        emulator=(qemu-system-riscv32 -M virt -bios none -cpu "rv32,a=off,f=off,d=off,h=off"
            "${emulator[@]}")
        ;;
    powerpc) linux powerpc powerpc ppc ;;
    aarch64) linux aarch64 arm64 aarch64 ;;
    # The rest are for ffi-tests/targets.
    cortex-m33)
        target=thumbv8m.main-none-eabi
        cortex_m -mcpu=cortex-m33 -mfloat-abi=softfp -mfpu=fpv5-sp-d16
        flags+=("-Wl,--defsym=flash_start=0x10000000,--defsym=ram_start=0x38000000")
        emulator=(qemu-system-arm -M mps2-an505 "${emulator[@]}")
        ;;
    cortex-m7)
        target=thumbv7em-none-eabihf+pic
        cortex_m -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16
        emulator=(qemu-system-arm -M mps2-an500 "${emulator[@]}")
        ;;
    *) die "no board is named $1; there are: ${all_boards[*]}" ;;
    esac
}

# The profiler's counts take most of this.
ram_bytes=$((1 << 20))

# bare PROCESSOR-FILE FLASH-START RAM-START GCC-FLAG...
bare() {
    is_bare=1
    support=(ffi-tests/firmware/{bare,semihosting}.c "ffi-tests/firmware/$1")
    flags=("${@:4}" -DBARE -ffreestanding -fno-tree-loop-distribute-patterns -nostdlib
        "-Wl,--defsym=flash_start=$2,--defsym=ram_start=$3,--defsym=ram_bytes=$ram_bytes"
        -T ffi-tests/firmware/bare.ld)
    emulator=(-display none -serial none -monitor none -nic none -icount shift=0
        -chardev "file,id=out,path=/dev/stdout,append=on" -semihosting-config "enable=on,chardev=out"
        -kernel)
}

cortex_m() {
    tools=arm-none-eabi-
    packages=("${tools}gcc=gcc-arm-none-eabi" qemu-system-arm=qemu-system-arm)
    bare cortex_m.c 0 0x20000000 -mthumb "$@"
}

# linux PROCESSOR DEBIANS-NAME QEMUS-NAME
linux() {
    target=$1-unknown-linux-gnu tools=$1-linux-gnu- flags=(-static) emulator=("qemu-$3")
    packages=("${tools}gcc=gcc-$1-linux-gnu" "/usr/$1-linux-gnu/lib/libc.a=libc6-dev-$2-cross"
        "qemu-$3=qemu-user")
}

# compile MATH OUTPUT SOURCE-OR-FLAG...: links a program for the board that was last described.
compile() {
    local number_type=()
    [[ $1 == f32 ]] || number_type=(-DJOSTLE_FIXED)
    "${tools}gcc" -std=c99 -O1 -g "${warnings[@]}" -Iinclude "${flags[@]}" "${number_type[@]}" \
        -ffunction-sections -Wl,--gc-sections,-z,noexecstack -o "$2" "${@:3}" \
        "$(library "$target" "$1")" -lgcc
}

# emulate STEM: runs STEM.elf, and keeps what it writes in STEM.log.
emulate() {
    rm -f "$1.log"
    timeout 900 "${emulator[@]}" "$1.elf" >>"$1.log" 2>"$1.errors" </dev/null ||
        die "$1.elf failed: $(grep -Ehv '^(call|stack) ' "$1.log" "$1.errors" | tail)"
}

# run_harness MATH STEM, after bake_harness.
run_harness() {
    compile "$1" "$2.elf" -O0 ffi-tests/harness/*.c "$out"/harness/*.c "${support[@]}"
    emulate "$2"
    grep -q '^call jostle_step ' "$2.log" || die "$2.elf took no step"
}
