# The Nintendo 64, with the o64 ABI that libdragon uses.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mips)
find_program(CMAKE_C_COMPILER NAMES mips64-elf-gcc mipsel-linux-gnu-gcc REQUIRED)
set(CMAKE_C_FLAGS_INIT "-EB -march=vr4300 -mabi=o64 -mfp64 -mno-abicalls -fno-pic -G0")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET "${CMAKE_CURRENT_LIST_DIR}/n64.json")
set(JOSTLE_MATH f32 CACHE STRING "The number type: f32 or fixed")
