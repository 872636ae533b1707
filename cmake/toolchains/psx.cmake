# The PlayStation.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mipsel)
find_program(CMAKE_C_COMPILER NAMES mipsel-none-elf-gcc mipsel-linux-gnu-gcc REQUIRED)
set(CMAKE_C_FLAGS_INIT "-march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET "${CMAKE_CURRENT_LIST_DIR}/psx.json")
set(JOSTLE_MATH fixed CACHE STRING "The number type: f32 or fixed")
