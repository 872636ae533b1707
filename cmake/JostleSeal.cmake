# cmake -DINPUT=<Rust's archive> -DOUTPUT=<archive> -DAR=<ar> [-DRUSTC=<rustc>] -P JostleSeal.cmake
#
# Makes an ELF archive that exports only jostle_*. Rust's own also exports memcpy, sqrtf, __aeabi_*
# and the like, which would clash with an SDK's or silently replace them. This joins Jostle and the
# routines that it calls into one object, and makes those routines private. Each function keeps its
# own section, so --gc-sections still drops what a game doesn't call.
#
# The linker and objcopy are the ones that come with Rust, which know every target that it does.

cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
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
run(${linker} --relocatable --unique --force-group-allocation --undefined=jostle_step
    "${INPUT}" -o "${object}")
run("${objcopy}" --wildcard "--keep-global-symbol=jostle_*" --remove-section=.llvmbc
    --remove-section=.llvmcmd "${object}")
file(REMOVE "${OUTPUT}")
run("${AR}" rcs "${OUTPUT}" "${object}")
file(REMOVE "${object}")
