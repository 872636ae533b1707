# shellcheck shell=bash disable=SC2154
# What a library and its firmware may hold, and how much flash they take. It follows machines.sh, and
# works on the board that was last described.

# What loading, stepping and rays need.
core_functions=(load_level attach mover_def_default add_mover walk set_velocity get_mover step cast_ray)

allocator='alloc|^_*free|sbrk'
panics='panic|unwind|_fail|abort'
formatting='fmt|printf'
floating='^__aeabi_(c?[fd]|u?[il]2[fd])|^__[a-z]*[sdt]f[a-z]*[0-9]?$|::float::|libm|^(sqrt|fmod|floor|round)f?$'

# Prints the names of the symbols in a file: symbols FILE NM-FLAG...
symbols() { "${tools}nm" --demangle --format=just-symbols "${@:2}" "$1"; }

# Prints what the library of a number type exports.
exports() { symbols "$(library "$target" "$1")" --extern-only --defined-only | grep -Ev ':$|^$'; }

# refuse WHAT PATTERN <NAMES
refuse() {
    local found
    if found=$(grep -E "$2"); then die "$1: ${found//$'\n'/, }"; fi
}

# link_alone MATH OUTPUT FUNCTION...: links those functions and what they pull in, with nothing else.
link_alone() {
    local functions=("${@:3}")
    compile "$1" "$2" "${functions[@]/#/-Wl,--require-defined=}" "-Wl,--entry=$3,-Map=${2%.elf}.map"
}

flash_of() { "${tools}size" "$1" | awk 'NR == 2 { print $1 + $2 }'; }

# inspect MATH FOLDER: checks the library, and prints its sizes as lines of a name and a value.
inspect() {
    local math=$1 folder=$2 exported
    mapfile -t exported < <(exports "$math")
    ((${#exported[@]})) || die "$target's library exports nothing"
    printf '%s\n' "${exported[@]}" | { grep -v ^jostle_ || true; } |
        refuse "$target's $math library exports" .
    ((is_bare)) || return 0

    link_alone "$math" "$folder/whole.elf" "${exported[@]}"
    link_alone "$math" "$folder/core.elf" "jostle_world_init_$math" "${core_functions[@]/#/jostle_}"
    echo "flash_core $(flash_of "$folder/core.elf")"
    echo "flash $(flash_of "$folder/whole.elf")"
}

# check_symbols MATH ELF
check_symbols() {
    local names
    names=$(symbols "$2")
    grep -qx jostle_step <<<"$names" || die "$2 has no symbols to check"
    refuse "$2 holds an allocator" "$allocator" <<<"$names"
    refuse "$2 can panic" "$panics" <<<"$names"
    refuse "$2 formats text" "$formatting" <<<"$names"
    [[ $1 == f32 ]] || refuse "$2 calls floating-point routines" "$floating" <<<"$names"
}

# check_core FOLDER: a game with no models links no code for them.
check_core() {
    local models='jostle::model::|jostle::query::decal'
    grep -qE "$models" <(symbols "$1/whole.elf") || die "$1/whole.elf has no symbol like $models"
    symbols "$1/core.elf" | refuse "$1/core.elf links code for models" "$models"
}
