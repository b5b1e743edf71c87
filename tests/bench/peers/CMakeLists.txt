# The cloth engines that the benchmark runs beside ours. One that is not installed is left out.
cmake_minimum_required(VERSION 3.25)
project(peers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O3 -DNDEBUG -Wall -Wextra)

# Configure with CMAKE_BUILD_TYPE=Distribution: Jolt's fastest, with no profiler or debug drawing.
find_package(Jolt QUIET)
if(Jolt_FOUND)
    add_executable(jolt jolt.cpp)
    target_link_libraries(jolt PRIVATE Jolt::Jolt)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
    add_executable(bullet bullet.cpp)
    target_include_directories(bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(bullet PRIVATE ${BULLET_LIBRARIES})
endif()
