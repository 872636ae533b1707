# Builds Jostle's static library with Cargo, as the target jostle::jostle. docs/c.md is its manual.

cmake_minimum_required(VERSION 3.21)
file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(jostle VERSION ${version} DESCRIPTION "3D collision for games on small machines" LANGUAGES NONE)
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(C)
endif()

# A variable that a toolchain file or a parent project has set takes the place of each of these.
set(JOSTLE_MATH f32 CACHE STRING "The number type: f32 or fixed")
set(JOSTLE_RUST_TARGET "" CACHE STRING "Rust's name for the target, or a specification's path")
set(JOSTLE_RUSTC_FLAGS "" CACHE STRING "A list of further flags for rustc")
set(JOSTLE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
option(JOSTLE_SIMD "Use SSE2 or NEON where there is one. Results are the same without" ON)
option(JOSTLE_BUILD_CORE "Build Rust's core from source, for a target that rustup lacks" OFF)
option(JOSTLE_INSTALL "Add rules to install Jostle" ${PROJECT_IS_TOP_LEVEL})

include(cmake/JostleLibrary.cmake)
include(cmake/JostleBake.cmake)
jostle_add_archive(jostle_archive archive)

add_library(jostle INTERFACE)
add_library(jostle::jostle ALIAS jostle)
add_dependencies(jostle jostle_archive)
target_include_directories(jostle INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(jostle INTERFACE "$<BUILD_INTERFACE:${archive}>")
set(definitions "")
if(JOSTLE_MATH STREQUAL fixed)
  set(definitions -DJOSTLE_FIXED)
  target_compile_definitions(jostle INTERFACE JOSTLE_FIXED)
endif()

if(JOSTLE_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  cmake_path(GET archive FILENAME name)
  set(installed "${CMAKE_INSTALL_LIBDIR}/${name}")
  cmake_path(ABSOLUTE_PATH installed BASE_DIRECTORY "/PREFIX")
  string(REGEX REPLACE "^/PREFIX" "$<INSTALL_PREFIX>" installed "${installed}")
  target_link_libraries(jostle INTERFACE "$<INSTALL_INTERFACE:${installed}>")

  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/jostle")
  configure_file(cmake/jostle-config.cmake.in jostle-config.cmake @ONLY)
  write_basic_package_version_file(jostle-config-version.cmake COMPATIBILITY SameMinorVersion)
  # Paths in the pkg-config file are from its own folder, so an install can be moved.
  file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/jostle.pc.in jostle.pc @ONLY)

  install(TARGETS jostle EXPORT jostle-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT jostle-targets NAMESPACE jostle:: DESTINATION "${package}")
  install(FILES "${archive}" TYPE LIB)
  install(FILES include/jostle.h include/jostle.hpp TYPE INCLUDE)
  install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)
  install(FILES "${PROJECT_BINARY_DIR}/jostle.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  install(FILES cmake/JostleBake.cmake "${PROJECT_BINARY_DIR}/jostle-config.cmake"
                "${PROJECT_BINARY_DIR}/jostle-config-version.cmake" DESTINATION "${package}")
endif()
