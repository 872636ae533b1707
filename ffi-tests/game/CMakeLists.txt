# A game that finds Jostle in one of three ways. ffi-tests/packages copies it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

set(JOSTLE_CHECKOUT "" CACHE PATH "Build Jostle from here, rather than find an installed one")
if(JOSTLE_CHECKOUT)
  add_subdirectory("${JOSTLE_CHECKOUT}" jostle)
else()
  find_package(jostle 0.1 REQUIRED)
endif()

jostle_bake(SOURCE room.obj OUTPUT room.c EMIT c)
jostle_bake(SOURCE arm.gltf OUTPUT arm.c EMIT c OPTIONS --model)
add_executable(game game.cpp room.c arm.c)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE jostle::jostle)
