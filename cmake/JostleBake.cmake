# jostle_bake(SOURCE <file> OUTPUT <file>
#             [EMIT blob|c] [PROJECT <file>] [CONSTANTS <file>...]
#             [TARGET <name>] [OPTIONS <flag>...])
#
# Adds a rule that bakes SOURCE into OUTPUT, and again whenever SOURCE, a buffer that it names, the
# project file or the baker changes. Relative inputs are in the current source folder, and relative
# outputs in the current build folder. List OUTPUT among a target's sources, or give TARGET to have
# it built by default. Only one call may name a given CONSTANTS file.
#
# The baker is JOSTLE_PROGRAM, or `jostle` on the path. It runs on the host in a cross build too.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "JostleBake.cmake needs CMake 3.21, for depfiles with every generator")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(jostle_bake)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SOURCE;OUTPUT;EMIT;PROJECT;TARGET" "CONSTANTS;OPTIONS")
  if(NOT DEFINED arg_SOURCE OR NOT DEFINED arg_OUTPUT)
    message(FATAL_ERROR "jostle_bake needs SOURCE and OUTPUT")
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "jostle_bake does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  find_program(JOSTLE_PROGRAM jostle NO_CMAKE_FIND_ROOT_PATH DOC "Jostle's baker")
  if(NOT JOSTLE_PROGRAM)
    message(FATAL_ERROR "jostle is not on the path: install jostle-cli, or set JOSTLE_PROGRAM")
  endif()

  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(inputs "${arg_SOURCE}" "${JOSTLE_PROGRAM}")
  set(outputs "${arg_OUTPUT}")
  set(flags -o "${arg_OUTPUT}" --depfile "${arg_OUTPUT}.d")
  if(DEFINED arg_EMIT)
    list(APPEND flags --emit "${arg_EMIT}")
  endif()
  if(DEFINED arg_PROJECT)
    cmake_path(ABSOLUTE_PATH arg_PROJECT NORMALIZE)
    list(APPEND inputs "${arg_PROJECT}")
    list(APPEND flags --project "${arg_PROJECT}")
  endif()
  foreach(constants IN LISTS arg_CONSTANTS)
    cmake_path(ABSOLUTE_PATH constants BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(APPEND outputs "${constants}")
    list(APPEND flags --constants "${constants}")
  endforeach()
  set(folders "")
  foreach(output IN LISTS outputs)
    cmake_path(GET output PARENT_PATH folder)
    list(APPEND folders "${folder}")
  endforeach()

  cmake_path(GET arg_SOURCE FILENAME name)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory ${folders}
    COMMAND "${JOSTLE_PROGRAM}" bake "${arg_SOURCE}" ${flags} ${arg_OPTIONS}
    DEPENDS ${inputs}
    DEPFILE "${arg_OUTPUT}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking ${name}"
    VERBATIM)
  if(DEFINED arg_TARGET)
    add_custom_target("${arg_TARGET}" ALL DEPENDS ${outputs})
  endif()
endfunction()

cmake_policy(POP)
