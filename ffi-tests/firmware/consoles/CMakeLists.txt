# The harness and the timed crowds for one console, built against a folder that cmake/pack made.
# CONSOLE names the console, or the host. BLOBS is the folder with the baked files.
cmake_minimum_required(VERSION 3.21)
project(consoles C ASM)
find_package(jostle REQUIRED)

set(firmware "${PROJECT_SOURCE_DIR}/..")
set(tests "${firmware}/..")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-std=c99;-pedantic>" -Wall -Wextra -Werror -O1 -ffunction-sections)
link_libraries(jostle::jostle)

if(CONSOLE MATCHES "^(host|windows)$")
  set(support "${firmware}/hosted.c")
else()
  set(support "${firmware}/bare.c" leave.c ${CONSOLE}.c)
  set(script "${PROJECT_SOURCE_DIR}/${CONSOLE}.ld")
  add_compile_options(-ffreestanding -fno-tree-loop-distribute-patterns)
  add_link_options(-nostdlib -static -Wl,--gc-sections,--build-id=none,-z,noexecstack,--no-warn-rwx-segments
                   "-L${PROJECT_SOURCE_DIR}")
  if(CONSOLE STREQUAL gba)
    set(script "${tests}/../examples/gba/gba.ld")
    list(APPEND support "${tests}/../examples/gba/start.S")
  elseif(CONSOLE STREQUAL rp2040)
    set(script "${firmware}/bare.ld")
    add_link_options(-Wl,--defsym=flash_start=0x10000000,--defsym=ram_start=0x20000000,--defsym=ram_bytes=264K
                     -Wl,--defsym=reset=start)
  endif()
  add_link_options("SHELL:-T \"${script}\"")
  # Debian's libgcc for MIPS is for a later processor, with another ABI.
  if(CONSOLE MATCHES "^(psx|n64)$")
    list(APPEND support division.c)
  else()
    link_libraries(gcc)
  endif()
endif()

file(GLOB harness "${tests}/harness/*.c" "${BLOBS}/harness/*.c")
add_executable(harness ${harness} ${support})
add_executable(crowds crowds.c "${tests}/crowd/crowd.c" "${tests}/crowd/steering.c" "${tests}/crowd/survey.c"
               "${firmware}/blob.S" ${support})
set_source_files_properties("${firmware}/blob.S" PROPERTIES
                            COMPILE_DEFINITIONS "NAME=demo_blob;BLOB=\"${BLOBS}/demo.blob\"")

if(script)
  foreach(program harness crowds)
    add_custom_command(TARGET ${program} POST_BUILD COMMAND "${CMAKE_OBJCOPY}" -O binary ${program} ${program}.bin)
  endforeach()
endif()
if(CONSOLE STREQUAL psx)
  add_library(boot OBJECT psx_boot.S)
  add_custom_target(bios ALL "${CMAKE_OBJCOPY}" -O binary -j .text $<TARGET_OBJECTS:boot> scph5501.bin)
  add_dependencies(bios boot)
endif()
