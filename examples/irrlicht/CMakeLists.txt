# A small game that Irrlicht draws and Jostle moves. README.md says how to build and play it.
cmake_minimum_required(VERSION 3.21)
project(yard LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror)

find_path(IRRLICHT_INCLUDE_DIR irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)
add_subdirectory(../.. jostle)

# A real game has its sources from a modeller. This one writes them from the meshes that it draws.
set(built "${CMAKE_CURRENT_BINARY_DIR}")
add_library(meshes STATIC mesh.cpp dummy.cpp)
target_link_libraries(meshes PUBLIC jostle::jostle)
add_executable(export export.cpp)
target_link_libraries(export PRIVATE meshes)
add_custom_command(OUTPUT yard.obj dummy.gltf dummy.bin COMMAND export DEPENDS export VERBATIM)

jostle_bake(SOURCE "${built}/yard.obj" OUTPUT baked/yard.c EMIT c
            PROJECT jostle.toml CONSTANTS baked/ids.h)
jostle_bake(SOURCE "${built}/dummy.gltf" OUTPUT baked/dummy.c EMIT c OPTIONS --model --parts 4)

add_executable(yard main.cpp game.cpp controls.cpp view.cpp paint.cpp script.cpp
               "${built}/baked/yard.c" "${built}/baked/dummy.c" "${built}/baked/ids.h")
target_include_directories(yard PRIVATE "${built}/baked")
target_include_directories(yard SYSTEM PRIVATE "${IRRLICHT_INCLUDE_DIR}")
target_link_libraries(yard PRIVATE meshes jostle::jostle "${IRRLICHT_LIBRARY}")
