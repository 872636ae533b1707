# A big-endian PowerPC console, for which Rust has no target. Debian's gcc stands in for its SDK's.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR powerpc)
set(CMAKE_C_COMPILER powerpc-linux-gnu-gcc)
set(CMAKE_C_FLAGS_INIT -mcpu=750)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(JOSTLE_RUST_TARGET "${CMAKE_CURRENT_LIST_DIR}/console.json")
