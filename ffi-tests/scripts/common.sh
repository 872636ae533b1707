# shellcheck shell=bash disable=SC2034
# Shared by the scripts of ffi-tests/: tools, the static libraries and the levels. They run at the
# root of the checkout, and keep everything under target/boards/.

target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
out=$target_dir/boards
host=$(rustc --print host-tuple)
maths=(f32 fixed)
warnings=(-Wall -Wextra -pedantic -Werror)

say() { echo "$*" >&2; }

die() {
    say "error: $*"
    exit 1
}

# need FILE-OR-PROGRAM=PACKAGE...: installs the Debian packages of those that are missing, if it can.
need() {
    local item missing=()
    for item in "$@"; do
        # A file is named by its full path, or the folder cmake/ would pass for the program.
        [[ $item == /* && -e ${item%=*} ]] || command -v "${item%=*}" >/dev/null || missing+=("${item#*=}")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
        die "missing tools; on Debian or Ubuntu: sudo apt-get install ${missing[*]}"
    fi
    say "installing ${missing[*]}"
    mkdir -p "$out"
    # Scripts run side by side, and apt's update does not wait for another.
    (
        flock 9
        apt-get -o DPkg::Lock::Timeout=300 update -qq >/dev/null
        DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq \
            --no-install-recommends "${missing[@]}" >/dev/null
    ) 9>"$out/apt.lock"
}

has_target() { compgen -G "$(rustc --print sysroot)/lib/rustlib/$1/lib/libcore-*" >/dev/null; }

# Prints the folder with the source of `core`. RUST_SRC_PATH may name it.
rust_source() {
    local library=lib/rustlib/src/rust/library version folder
    version=$(rustc --version | cut -d' ' -f2)
    for folder in "${RUST_SRC_PATH:-}" "$(rustc --print sysroot)/$library" \
        "$out/rust-src-$version/$library"; do
        if [[ -d $folder/core ]]; then
            echo "$folder"
            return
        fi
    done
    command -v micromamba >/dev/null || die "missing Rust's source: rustup component add rust-src"
    say "installing rust-src $version"
    micromamba create -qy -p "$out/rust-src-$version" -c conda-forge --no-deps "rust-src=$version" >&2
    echo "$folder"
}

# Cargo does one build at a time in a folder, and most of a build uses one core. So other targets than
# the host are shared between two folders. More would compile the build's own tools more often.
folder_for() {
    case $1 in
    "$host") echo "$target_dir" ;;
    thumbv7em* | riscv* | aarch64* | *windows* | gba | gamecube) echo "$out/cargo" ;;
    *) echo "$out/cargo-2" ;;
    esac
}

# for_target TARGET COMMAND...: runs it so that Cargo uses the target's folder, and builds `core` from
# source if the target is not installed. The crate itself needs only stable Rust.
for_target() (
    CARGO_TARGET_DIR=$(folder_for "$1")
    export CARGO_TARGET_DIR
    if ! has_target "$1"; then
        __CARGO_TESTS_ONLY_SRC_ROOT=$(rust_source) || exit
        export __CARGO_TESTS_ONLY_SRC_ROOT RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core
    fi
    "${@:2}"
)

# Fetches Rust's source if any of these targets needs it, before several jobs can try to at once.
need_targets() {
    local target
    for target in "$@"; do has_target "$target" || rust_source >/dev/null; done
}

# Runs a command with several in the background, no more than there are cores. `finish` awaits them.
pending=0
failures=0
spawn() {
    ((pending < $(nproc))) || await_one
    "$@" &
    pending=$((pending + 1))
}

await_one() {
    wait -n || failures=$((failures + 1))
    pending=$((pending - 1))
}

finish() {
    while ((pending)); do await_one; done
    ((failures == 0)) || die "$failures of the jobs above failed"
}

# Microcontrollers get the profile that saves flash.
profile_for() { if [[ $1 == *-none-* ]]; then echo small; else echo library; fi; }

# cargo_library MATH PROFILE CARGO-FLAG...
cargo_library() {
    local feature=c-abi
    [[ $1 == f32 ]] || feature=ffi-fixed
    cargo rustc --quiet -p jostle --lib --crate-type staticlib --profile "$2" \
        --features "$feature,panic-handler" "${@:3}" >&2
}

# The sealed library: library TARGET MATH
library() { echo "$out/lib/$1/$2/libjostle.a"; }

# seal RUSTS-ARCHIVE TARGET MATH
seal() {
    local sealed
    sealed=$(library "$2" "$3")
    cmake "-DINPUT=$1" "-DOUTPUT=$sealed" -DAR=ar -P cmake/JostleSeal.cmake >&2
}

# build_library TARGET MATH
build_library() {
    local flags=(--target "$1") folder profile
    profile=$(profile_for "$1")
    folder=$(folder_for "$1")/$1
    [[ $1 != "$host" ]] || flags=() folder=$target_dir
    # Line tables let a profile name the functions that were inlined.
    [[ ${is_profiled:-0}$1 != 1thumb* ]] || flags+=(--config profile.small.package.jostle.debug=1)
    # LLVM 22's outliner miscompiles RISC-V: see docs/porting.md.
    [[ $1 != riscv* ]] || flags+=(-- -Cllvm-args=-enable-machine-outliner=never)
    say "building the $2 library for $1"
    for_target "$1" cargo_library "$2" "$profile" "${flags[@]}"
    seal "$folder/$profile/libjostle.a" "$@"
}

# build_libraries TARGET...: in each number type of `maths`, with a job for each of Cargo's folders.
build_libraries() {
    local folder
    need_targets "$@"
    for folder in "$target_dir" "$out/cargo" "$out/cargo-2"; do spawn build_in "$folder" "$@"; done
    finish
}

build_in() {
    local target math
    for target in "${@:2}"; do
        [[ $(folder_for "$target") == "$1" ]] || continue
        for math in "${maths[@]}"; do build_library "$target" "$math"; done
    done
}

# Sets JOSTLE_PROGRAM, unless it names the jostle program already.
find_program() {
    if [[ -n ${JOSTLE_PROGRAM:-} ]]; then
        JOSTLE_PROGRAM=$(realpath "$(command -v "$JOSTLE_PROGRAM")") || die "JOSTLE_PROGRAM is no program"
        return
    fi
    say "building the jostle program"
    # Naming a test gives the features of `cargo test --workspace`, which may have built it already.
    cargo build --quiet --workspace --bin jostle --test c >&2
    JOSTLE_PROGRAM=$target_dir/debug/jostle
}

# bake LEVEL: writes $out/levels/LEVEL.blob, and beside it LEVEL.start, which may be empty.
bake() {
    local stem=$out/levels/$1 file up scale start
    mkdir -p "$out/levels"
    if [[ $1 == demo ]]; then
        : >"$stem.start"
        "$JOSTLE_PROGRAM" demo --steps 0 -o "$stem.blob" >/dev/null
        return
    fi
    if [[ $1 == props ]]; then
        : >"$stem.start"
        "$JOSTLE_PROGRAM" bake ffi-tests/harness/room.obj -o "$stem.blob" >/dev/null
        return
    fi
    [[ -n ${JOSTLE_CORPUS:-} ]] || die "$1 is not demo or props, and JOSTLE_CORPUS is not set"
    read -r file up scale _ start < <(grep "^levels/$1[./]" "$JOSTLE_CORPUS/levels.tsv") ||
        die "$JOSTLE_CORPUS/levels.tsv has no level $1"
    echo "$start" >"$stem.start"
    "$JOSTLE_PROGRAM" bake "$JOSTLE_CORPUS/$file" --up "$up" --scale "$scale" -o "$stem.blob" >/dev/null
}

# Bakes the harness's blobs into C, in $out/harness/.
bake_harness() {
    local name arguments
    mkdir -p "$out/harness"
    while read -r name arguments; do
        read -ra arguments <<<"$arguments"
        (cd ffi-tests/harness && "$JOSTLE_PROGRAM" bake "${arguments[@]}" --emit c -o "$out/harness/$name.c")
    done <ffi-tests/harness/blobs.txt >/dev/null
}
