# The RP2040, without the Pico SDK. With that, use its own toolchain file.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
find_program(CMAKE_C_COMPILER NAMES arm-none-eabi-gcc REQUIRED)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0plus -mthumb")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET thumbv6m-none-eabi)
set(JOSTLE_MATH fixed CACHE STRING "The number type: f32 or fixed")
set(JOSTLE_OPTIMISE balanced CACHE STRING "size, balanced or speed")
