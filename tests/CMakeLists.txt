pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# hardyards_unit_tests(NAME LIBRARY...) builds unit/NAME/*.c into the program unit-NAME.
function(hardyards_unit_tests name)
    file(GLOB sources CONFIGURE_DEPENDS unit/${name}/*.c)
    add_executable(unit-${name} ${sources})
    target_include_directories(unit-${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(unit-${name} PRIVATE ${ARGN} PkgConfig::criterion m)
endfunction()

hardyards_unit_tests(base base)
hardyards_unit_tests(stream stream)
hardyards_unit_tests(native bot watch load)
hardyards_unit_tests(websocket websocket)
hardyards_unit_tests(net net os)
hardyards_unit_tests(store store os SQLite::SQLite3 Threads::Threads)

add_executable(ws-echo support/ws_echo.c)
target_link_libraries(ws-echo PRIVATE net)
hardyards_unit_tests(content content)
add_subdirectory(bench)
