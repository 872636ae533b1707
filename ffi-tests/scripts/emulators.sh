# shellcheck shell=bash disable=SC2034,SC2154
# The consoles, and how each runs a program. It follows common.sh.
# run_CONSOLE PROGRAM starts in the program's folder, and prints its log, which ends with a line for its exit.

all_consoles=(gba psx n64 gamecube rp2040 windows)
emulators=$PWD/ffi-tests/emulators
# Debian puts two of the emulators there.
PATH=$PATH:/usr/games
patience=300
beetle=/usr/lib/$(uname -m)-linux-gnu/libretro/mednafen_psx_libretro.so

# describe_console CONSOLE sets its `math`, and its `packages` for `need`.
describe_console() {
    local arm=arm-none-eabi-gcc=gcc-arm-none-eabi mips=mipsel-linux-gnu-gcc=gcc-mipsel-linux-gnu
    case $1 in
    gba) math=fixed packages=("$arm" /usr/include/mgba/core/core.h=libmgba-dev) ;;
    psx) math=fixed packages=("$mips" "$beetle=libretro-beetle-psx") ;;
    n64) math=f32 packages=("$mips" mupen64plus=mupen64plus-ui-console) ;;
    gamecube) math=f32 packages=(powerpc-linux-gnu-gcc=gcc-powerpc-linux-gnu dolphin-emu-nogui=dolphin-emu) ;;
    rp2040) math=fixed packages=("$arm" npm=npm) ;;
    windows) math=f32 packages=(x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32 /usr/lib/wine/wine64=wine64) ;;
    esac
}

# host_program OUTPUT SOURCE-OR-LIBRARY...: from the files of ffi-tests/emulators.
host_program() { (cd "$emulators" && cc -std=gnu11 -O2 -Wall -Wextra -Werror -o "$@"); }

# until_exit MARK COMMAND...: for an emulator that never stops. It prints what follows that mark in each line.
until_exit() {
    local pid line
    exec 3< <(exec timeout $patience stdbuf -oL "${@:2}" 2>&1 </dev/null)
    pid=$!
    while IFS= read -r line <&3; do
        [[ $line == *"$1"* ]] || { echo "$line" >&2 && continue; }
        line=${line%$'\r'}
        echo "${line#*"$1"}"
        [[ ${line#*"$1"} != exit\ * ]] || break
    done
    kill $pid
}

run_gba() {
    host_program "$PWD/run_gba" run_gba.c gba.c -lmgba
    timeout $patience ./run_gba "$1.bin"
}

run_psx() {
    host_program "$PWD/run_psx" run_psx.c -ldl
    cp "$1.bin" "$1.exe"
    timeout $patience ./run_psx "$beetle" "$1.exe"
}

run_n64() {
    truncate --size=2M "$1.bin"
    until_exit 'IS64: ' env "XDG_DATA_HOME=$PWD" "XDG_CACHE_HOME=$PWD" mupen64plus --configdir . --gfx dummy \
        --audio dummy --input dummy --rsp dummy --nospeedlimit "$1.bin"
}

# Dolphin's analytics and its check for updates are switched off.
run_gamecube() {
    mkdir -p dolphin/Config
    printf '%s\n' '[Analytics]' 'Enabled = False' 'PermissionAsked = True' '[AutoUpdate]' 'UpdateTrack = ' \
        '[Core]' 'EmulationSpeed = 0' '[DSP]' 'Backend = No Audio Output' >dolphin/Config/Dolphin.ini
    printf '%s\n' '[Options]' 'WriteToConsole = True' 'Verbosity = 4' '[Logs]' 'OSREPORT = True' \
        >dolphin/Config/Logger.ini
    cp "$1.bin" "$1.dol"
    until_exit '[OSREPORT]: ' dolphin-emu-nogui -u dolphin -p headless -v Null -e "$1.dol"
}

run_rp2040() {
    [[ -d $emulators/rp2040/node_modules ]] ||
        npm ci --prefix "$emulators/rp2040" --ignore-scripts --no-audit --no-fund >&2
    timeout $patience node "$emulators/rp2040/run.js" "$1.bin"
}

# Wine is kept from fetching Mono and Gecko.
run_windows() {
    WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
        timeout $patience /usr/lib/wine/wine64 "$1.exe" | tr -d '\r' && echo 'exit 0x00000000'
}
