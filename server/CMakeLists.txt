# Dependencies point down this list, never up.
hardyards_module(os USES base HIDES OpenSSL::Crypto)
hardyards_module(net USES base websocket PkgConfig::uv HIDES os llhttp PkgConfig::xxhash Threads::Threads)
hardyards_module(sim USES base HIDES PkgConfig::xxhash m)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(sim/kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(sim/kernel/avx512.c PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()
hardyards_module(game USES sim HIDES m)
hardyards_module(content USES sim HIDES os PkgConfig::uv ${CSV_LIBRARY} m)
hardyards_module(store USES base HIDES os SQLite::SQLite3 PkgConfig::uv Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(hardyards ${cli_sources})
target_include_directories(hardyards PRIVATE ${PROJECT_SOURCE_DIR}/proto/command)
target_link_libraries(hardyards PRIVATE command content store os PkgConfig::uv m)
set_target_properties(hardyards PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
# The program looks for its storms beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/storms ${CMAKE_BINARY_DIR}/storms SYMBOLIC)
