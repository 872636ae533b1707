# cmake -DINPUT=<Rust's archive> -DOUTPUT=<archive> -DAR=<ar> [-DRUSTC=<rustc>] -P JostleSeal.cmake
#
# Makes an ELF archive that exports only jostle_*. Rust's own also exports memcpy, sqrtf, __aeabi_*
# and the like, which would clash with an SDK's or silently replace them. This joins Jostle and the
# routines that it calls into one object, and makes those routines private. Each function keeps its
# own section, so --gc-sections still drops what a game doesn't call.
#
# -DFAST_SECTION=<name> gathers the functions that fast.txt lists into a section of that name.
# -DO64_COMPILER=<gcc> -DNM=<nm> puts the thunks of o64.S in front of the Nintendo 64's library.
# -DPSX_COMPILER=<gcc> makes the PlayStation's library from the assembly that rustc left beside the archive.
#
# The linker and objcopy are the ones that come with Rust, which know every target that it does.

cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Each function has a section that is named for it, and keeps one of its own.
function(move_to_fast_section)
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/fast.txt" functions REGEX "^[^#]")
  file(STRINGS "${object}" names REGEX "\\.text\\.")
  set(renames "")
  foreach(function ${functions})
    set(sections ${names})
    list(FILTER sections INCLUDE REGEX "${function}")
    list(TRANSFORM sections REPLACE "^.*(\\.text\\..*)" "--rename-section=\\1=${FAST_SECTION}")
    list(APPEND renames ${sections})
  endforeach()
  list(REMOVE_DUPLICATES renames)
  run("${objcopy}" ${renames} "${object}")
endfunction()

# The joined object takes its ABI from the thunks, which come first. All else that names an ABI is removed.
function(wrap_for_o64)
  run("${NM}" --extern-only --defined-only "${object}")
  string(REGEX MATCHALL " T jostle_[a-z0-9_]+" names "${output}")
  list(TRANSFORM names REPLACE " T " "")
  list(TRANSFORM names REPLACE ".+" "--redefine-sym=\\0=o32_\\0" OUTPUT_VARIABLE renames)
  list(JOIN names "\n  thunk " thunks)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/o64.S" macros)
  file(WRITE "${folder}/thunks.S" "${macros}  thunk ${thunks}\n")
  set(marks .MIPS.abiflags .gnu.attributes .mdebug* .reginfo .pdr)
  list(TRANSFORM marks PREPEND --remove-section=)
  run("${objcopy}" ${renames} "${object}" "${folder}/o32.o")
  run("${objcopy}" --wildcard ${marks} "${folder}/o32.o")
  run("${O64_COMPILER}" -EB -march=vr4300 -mabi=o64 -mfp64 -mno-abicalls -fno-pic -G0 -nostdlib -r
      -Wl,--no-warn-mismatch,--unique=.text.*,--unique=.rodata.* "${folder}/thunks.S" "${folder}/o32.o" -o "${object}")
  run("${objcopy}" --wildcard "--keep-global-symbol=jostle_*" "${object}")
endfunction()

# On MIPS I, an interrupt can spoil the result of mflo or mfhi if either of the next two instructions writes those
# registers. LLVM leaves such pairs, so they are parted here. No branch hides one, since each has a nop after it.
function(assemble_for_psx assembly object)
  set(read "\tmf[lh][oi]\t[^\n]*\n")
  set(labels "([$.#][^\n]*\n|\t\\.[^\n]*\n)*")
  set(write "\t(mult|div|mt[lh][oi])")
  file(READ "${assembly}" code)
  string(REGEX REPLACE "(${read})(${labels}${write})" "\\1\tnop\n\tnop\n\\2" code "${code}")
  string(REGEX REPLACE "(${read})(${labels}\t[a-z][^\n]*\n${labels}${write})" "\\1\tnop\n\\2" code "${code}")
  file(WRITE "${object}.s" "${code}")
  run("${PSX_COMPILER}" -march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -Wa,--no-warn
      -c "${object}.s" -o "${object}")
endfunction()

if(NOT RUSTC)
  set(RUSTC rustc)
endif()
run("${RUSTC}" --print target-libdir)
set(tools "${output}/../bin")
# Some toolchains' objcopy can't find their LLVM without this.
run("${RUSTC}" --print sysroot)
cmake_path(CONVERT "${output}/lib;$ENV{LD_LIBRARY_PATH}" TO_NATIVE_PATH_LIST libraries)
string(REGEX REPLACE ":$" "" libraries "${libraries}")
set(ENV{LD_LIBRARY_PATH} "${libraries}")
find_program(linker NAMES rust-lld ld.lld HINTS "${tools}" REQUIRED)
find_program(objcopy NAMES rust-objcopy llvm-objcopy HINTS "${tools}" REQUIRED)
if(linker MATCHES "rust-lld")
  list(APPEND linker -flavor gnu)
endif()

cmake_path(GET OUTPUT PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")
cmake_path(REPLACE_EXTENSION OUTPUT .o OUTPUT_VARIABLE object)
if(PSX_COMPILER)
  # The archive's members are named for the two crates that have code, and so are their files of assembly.
  cmake_path(GET INPUT PARENT_PATH built)
  run("${AR}" t "${INPUT}")
  string(REGEX MATCHALL "(jostle|compiler_builtins)-[0-9a-f]+" crates "${output}")
  set(INPUT "")
  foreach(crate ${crates})
    assemble_for_psx("${built}/deps/${crate}.s" "${folder}/${crate}.o")
    list(APPEND INPUT "${folder}/${crate}.o")
  endforeach()
endif()
run(${linker} --relocatable --unique --force-group-allocation --undefined=jostle_step
    ${INPUT} -o "${object}")
run("${objcopy}" --wildcard "--keep-global-symbol=jostle_*" --remove-section=.llvmbc
    --remove-section=.llvmcmd "${object}")
if(FAST_SECTION)
  move_to_fast_section()
endif()
if(O64_COMPILER)
  wrap_for_o64()
endif()
file(REMOVE "${OUTPUT}")
run("${AR}" rcs "${OUTPUT}" "${object}")
file(REMOVE "${object}")
