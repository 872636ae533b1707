# Makes coins.gba. README.md has the command.
cmake_minimum_required(VERSION 3.21)
project(coins C ASM)

# A folder from cmake/pack, if CMAKE_PREFIX_PATH or jostle_DIR names one, and otherwise this checkout.
find_package(jostle QUIET)
if(NOT jostle_FOUND)
  add_subdirectory(../.. jostle)
endif()

add_executable(coins start.S runtime.c main.c level.c game.c view.c screen.c)
target_compile_options(coins PRIVATE -std=c99 -Wall -Wextra -pedantic -Werror -O2 -ffreestanding
                                     -fno-tree-loop-distribute-patterns)
target_link_options(coins PRIVATE -nostdlib -Wl,--gc-sections,--no-warn-rwx-segments,-z,noexecstack
                                  "SHELL:-T \"${PROJECT_SOURCE_DIR}/gba.ld\"")
target_link_libraries(coins PRIVATE jostle::jostle gcc)
add_custom_command(TARGET coins POST_BUILD COMMAND "${CMAKE_OBJCOPY}" -O binary coins coins.gba)
