# Runs Cargo for CMakeLists.txt.

include("${CMAKE_CURRENT_LIST_DIR}/JostleTarget.cmake")

# Adds a target that builds the archive, and gives the archive's path and the definitions that go with it.
function(jostle_add_archive name archive_variable definitions_variable)
  set(hints "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
  find_program(JOSTLE_CARGO cargo PATHS ${hints} NO_CMAKE_FIND_ROOT_PATH)
  find_program(JOSTLE_RUSTC rustc PATHS ${hints} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT JOSTLE_CARGO OR NOT JOSTLE_RUSTC)
    message(FATAL_ERROR "Jostle is built with Rust: install it, or set JOSTLE_CARGO and JOSTLE_RUSTC")
  endif()
  jostle_choose_target()
  jostle_choose_profile("${target}" profile)
  jostle_cargo_command("${target}" "${processor}" "${is_pic}" ${profile} cargo)
  jostle_float_definitions("${target}" "${processor}" definitions)

  if(MSVC)
    set(file jostle.lib)
  else()
    set(file libjostle.a)
  endif()
  cmake_path(GET target FILENAME folder)
  string(REGEX REPLACE "\\.json$" "" folder "${folder}")
  set(built "${JOSTLE_CARGO_TARGET_DIR}/${folder}/${profile}/${file}")
  set(archive "${PROJECT_BINARY_DIR}/${file}")
  set(seal "")
  if(NOT WIN32 AND NOT APPLE AND NOT target MATCHES "^wasm")
    set(sealed "${PROJECT_BINARY_DIR}/sealed/jostle.a")
    set(seal COMMAND "${CMAKE_COMMAND}" "-DINPUT=${built}" "-DOUTPUT=${sealed}" "-DAR=${CMAKE_AR}"
        "-DRUSTC=${JOSTLE_RUSTC}" "-DFAST_SECTION=${JOSTLE_FAST_SECTION}")
    if(folder STREQUAL n64)
      list(APPEND seal "-DO64_COMPILER=${CMAKE_C_COMPILER}" "-DNM=${CMAKE_NM}")
    elseif(folder STREQUAL psx)
      list(APPEND seal "-DPSX_COMPILER=${CMAKE_C_COMPILER}")
    endif()
    list(APPEND seal -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/JostleSeal.cmake")
    set(built "${sealed}")
  endif()

  # Only Cargo knows whether anything has changed, so this always runs. The game is linked again
  # only if the archive differs.
  add_custom_target(${name} ALL
    COMMAND ${cargo}
    ${seal}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}" "${archive}"
    BYPRODUCTS "${archive}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building Jostle (${JOSTLE_MATH}) ${target}"
    VERBATIM)
  set(${archive_variable} "${archive}" PARENT_SCOPE)
  set(${definitions_variable} "${definitions}" PARENT_SCOPE)
endfunction()

# Gives Cargo's profile. A microcontroller is short of flash, unless the game says not.
function(jostle_choose_profile target variable)
  if(JOSTLE_OPTIMISE STREQUAL size OR (NOT JOSTLE_OPTIMISE AND target MATCHES "^[^/]*-none-"))
    set(${variable} small PARENT_SCOPE)
  elseif(JOSTLE_OPTIMISE STREQUAL balanced)
    set(${variable} balanced PARENT_SCOPE)
  elseif(JOSTLE_OPTIMISE STREQUAL speed OR NOT JOSTLE_OPTIMISE)
    set(${variable} library PARENT_SCOPE)
  else()
    message(FATAL_ERROR "JOSTLE_OPTIMISE is size, balanced or speed, not \"${JOSTLE_OPTIMISE}\"")
  endif()
endfunction()

function(jostle_cargo_command target processor is_pic profile variable)
  if(JOSTLE_MATH STREQUAL f32)
    set(features c-abi)
  elseif(JOSTLE_MATH STREQUAL fixed)
    set(features ffi-fixed)
  else()
    message(FATAL_ERROR "JOSTLE_MATH is f32 or fixed, not \"${JOSTLE_MATH}\"")
  endif()
  set(command "${JOSTLE_CARGO}" rustc --quiet --locked -p jostle --lib --crate-type staticlib
      --profile ${profile} --features ${features},panic-handler --target-dir "${JOSTLE_CARGO_TARGET_DIR}")
  if(NOT JOSTLE_SIMD)
    list(APPEND command --no-default-features)
  endif()

  if(target)
    list(APPEND command --target "${target}")
  endif()
  if(target MATCHES "\\.json$")
    # With memcpy and its like, which such a target's SDK may lack.
    list(APPEND command -Zjson-target-spec -Zbuild-std-features=compiler-builtins-mem)
  endif()
  if(JOSTLE_BUILD_CORE OR target MATCHES "\\.json$")
    list(PREPEND command "${CMAKE_COMMAND}" -E env RUSTC_BOOTSTRAP=1)
    list(APPEND command -Zbuild-std=core)
  elseif(target)
    execute_process(COMMAND "${JOSTLE_RUSTC}" --print target-libdir --target "${target}"
                    OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT EXISTS "${libraries}")
      message(FATAL_ERROR "Rust has no core for ${target}: run `rustup target add ${target}`, or "
                          "`rustup component add rust-src` and set JOSTLE_BUILD_CORE")
    endif()
  endif()

  if(target MATCHES "/psx\\.json$")
    list(APPEND JOSTLE_RUSTC_FLAGS --emit=asm)
  endif()
  if(JOSTLE_RUSTC_FLAGS)
    list(JOIN JOSTLE_RUSTC_FLAGS " " flags)
    list(PREPEND command "${CMAKE_COMMAND}" -E env "RUSTFLAGS=${flags}")
  endif()
  # The last crate generates the code of all the others, so these need no second build of them.
  list(APPEND command --)
  # LLVM 22's outliner miscompiles RISC-V: see docs/porting.md.
  if(target MATCHES "riscv")
    list(APPEND command -Cllvm-args=-enable-machine-outliner=never)
  endif()
  if(processor)
    list(APPEND command -Ctarget-cpu=${processor} --cfg jostle_vsqrt)
  endif()
  if(target AND is_pic)
    list(APPEND command -Crelocation-model=pic)
  endif()
  set(${variable} ${command} PARENT_SCOPE)
endfunction()
