cmake_minimum_required(VERSION 3.25)
project(hardyards VERSION 0.1.0 LANGUAGES C)

option(HARDYARDS_TESTS "Build the tests and benchmarks" OFF)
option(HARDYARDS_WERROR "Treat compiler warnings as errors" OFF)
set(HARDYARDS_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

include(deploy/cmake/Compiler.cmake)
include(deploy/cmake/Libraries.cmake)
include(deploy/cmake/Modules.cmake)

add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client/native)
if(HARDYARDS_TESTS)
    add_subdirectory(tests)
endif()
