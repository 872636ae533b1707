# The Game Boy Advance. The game's C is Thumb code, and Jostle is ARM code, which has a long multiply.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
find_program(CMAKE_C_COMPILER NAMES arm-none-eabi-gcc REQUIRED)
set(CMAKE_C_FLAGS_INIT "-mcpu=arm7tdmi -mthumb -mthumb-interwork")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET "${CMAKE_CURRENT_LIST_DIR}/gba.json")
set(JOSTLE_MATH fixed CACHE STRING "The number type: f32 or fixed")
set(JOSTLE_FAST_SECTION .iwram CACHE STRING "The section for the code that a step spends most of its time in")
set(JOSTLE_OPTIMISE balanced CACHE STRING "size, balanced or speed")
