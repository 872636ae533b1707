# The GameCube and the Wii.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR powerpc)
find_program(CMAKE_C_COMPILER NAMES powerpc-eabi-gcc powerpc-linux-gnu-gcc REQUIRED)
set(CMAKE_C_FLAGS_INIT "-mcpu=750 -msdata=none -fno-pic -ffp-contract=off")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET "${CMAKE_CURRENT_LIST_DIR}/gamecube.json")
set(JOSTLE_MATH f32 CACHE STRING "The number type: f32 or fixed")
