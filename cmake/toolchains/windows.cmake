# 64-bit Windows, from MinGW on another system.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
find_program(CMAKE_C_COMPILER NAMES x86_64-w64-mingw32-gcc REQUIRED)

set(JOSTLE_RUST_TARGET x86_64-pc-windows-gnu)
