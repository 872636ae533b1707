# Finds the Rust target that goes with the C compiler, or stops and says what to set.

# Sets, for its caller:
#   target      Rust's name for it, the path of a specification, or nothing for the host
#   processor   one to name to rustc, so that it uses an FPU which that target doesn't assume
#   is_pic      whether the code must be position-independent
function(jostle_choose_target)
  set(target "${JOSTLE_RUST_TARGET}")
  set(is_pic "${CMAKE_POSITION_INDEPENDENT_CODE}")
  set(found "")
  set(processor "")
  if(CMAKE_TOOLCHAIN_FILE MATCHES "C_API/buildsupport/arm\\.cmake$")
    # The Playdate's loader adjusts only whole words, and its linker hides a wrong float ABI.
    set(found thumbv7em-none-eabihf)
    set(is_pic ON)
    if(target AND NOT target STREQUAL found)
      message(FATAL_ERROR "The Playdate SDK needs JOSTLE_RUST_TARGET=${found}, or no setting")
    endif()
  elseif(APPLE)
    jostle_apple_target()
  elseif(CMAKE_CROSSCOMPILING OR WIN32 OR CMAKE_SIZEOF_VOID_P EQUAL 4)
    jostle_probe_compiler()
  endif()

  if(NOT target)
    set(target "${found}")
  endif()
  if(target MATCHES "\\.json$")
    cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  endif()
  # Rust's own target for the PlayStation is miscompiled, and those for the GBA can't build `heapless`.
  string(REGEX REPLACE "^mipsel-sony-psx$" psx target "${target}")
  string(REGEX REPLACE "^(arm|thumb)v4t-none-eabi$" gba target "${target}")
  if(target MATCHES "^(gba|psx|n64|gamecube)$")
    set(target "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/toolchains/${target}.json")
  endif()
  foreach(name target processor is_pic)
    set(${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Each of these two sets `found`, unless the game has named a target.
function(jostle_apple_target)
  if(JOSTLE_RUST_TARGET)
    return()
  elseif(NOT CMAKE_SYSTEM_NAME STREQUAL Darwin)
    message(FATAL_ERROR "For Xcode's ${CMAKE_SYSTEM_NAME} SDK, set JOSTLE_RUST_TARGET, such as to aarch64-apple-ios")
  elseif(CMAKE_OSX_ARCHITECTURES MATCHES "^(arm64|x86_64)$")
    string(REPLACE arm64 aarch64 architecture "${CMAKE_OSX_ARCHITECTURES}")
    set(found ${architecture}-apple-darwin PARENT_SCOPE)
  elseif(CMAKE_OSX_ARCHITECTURES)
    message(FATAL_ERROR "For Xcode, set CMAKE_OSX_ARCHITECTURES to arm64 or to x86_64. For a universal "
                        "library, build each and join them with lipo")
  endif()
endfunction()

function(jostle_probe_compiler)
  if(CMAKE_C_COMPILER_LOADED)
    set(probe "${PROJECT_BINARY_DIR}/target.c")
  else()
    set(probe "${PROJECT_BINARY_DIR}/target.cpp")
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/target.c" "${probe}" COPYONLY)
  try_compile(unused "${PROJECT_BINARY_DIR}/probe" "${probe}" OUTPUT_VARIABLE errors)
  if(errors MATCHES "rust processor: ([a-z0-9-]+)")
    set(processor "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
  if(JOSTLE_RUST_TARGET)
    return()
  endif()

  set(from_source "and JOSTLE_BUILD_CORE=ON")
  if(errors MATCHES "sdk: xtensa")
    message(FATAL_ERROR "ESP-IDF's ESP32, S2 and S3 are Xtensa, which Rust's own releases can't build for. With "
                        "Espressif's Rust, set JOSTLE_RUST_TARGET, such as to xtensa-esp32-none-elf, ${from_source}")
  elseif(errors MATCHES "sdk: nds")
    message(FATAL_ERROR "For devkitPro's DS, set JOSTLE_RUST_TARGET=gba, whose code the DS runs too")
  elseif(errors MATCHES "sdk: 3ds")
    message(FATAL_ERROR "For devkitPro's 3DS, set JOSTLE_RUST_TARGET=armv6k-nintendo-3ds ${from_source}")
  elseif(errors MATCHES "sdk: switch")
    message(FATAL_ERROR "For devkitPro's Switch, set JOSTLE_RUST_TARGET=aarch64-nintendo-switch-freestanding "
                        "${from_source}")
  elseif(DEFINED ZEPHYR_BASE)
    message(FATAL_ERROR "Zephyr keeps the processor's flags from Jostle. Set JOSTLE_RUST_TARGET, such as to "
                        "thumbv7em-none-eabihf for a Cortex-M4 with CONFIG_FP_HARDABI")
  endif()
  string(REGEX MATCH "rust target: ([a-z0-9_.-]+)" unused "${errors}")
  set(found "${CMAKE_MATCH_1}")
  # ARMv4T is also what an Arm compiler makes when it is told nothing.
  if(found STREQUAL gba AND NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "arm7tdmi|armv4t|__GBA__")
    set(found "")
  endif()
  if(NOT found AND CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Jostle can't tell Rust's target from this compiler and CMAKE_C_FLAGS: set "
                        "JOSTLE_RUST_TARGET to one from `rustc --print target-list`")
  endif()
  set(found "${found}" PARENT_SCOPE)
endfunction()

# The definitions by which jostle.h refuses a compiler that passes floats in another way than the library
# does, or that has an FPU which the library would leave unused.
function(jostle_float_definitions target processor variable)
  set(definitions "")
  if(target MATCHES "eabihf$")
    set(definitions JOSTLE_INTERNAL_HARD_FLOAT_ABI=1)
  elseif(target MATCHES "eabi$|/gba\\.json$")
    set(definitions JOSTLE_INTERNAL_HARD_FLOAT_ABI=0)
    if(NOT processor AND NOT JOSTLE_RUSTC_FLAGS MATCHES "target-(cpu|feature)")
      list(APPEND definitions JOSTLE_INTERNAL_SOFTWARE_FLOATS)
    endif()
  endif()
  set(${variable} "${definitions}" PARENT_SCOPE)
endfunction()
