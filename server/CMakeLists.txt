# Dependencies point down this list, never up.
hardyards_module(os USES base HIDES OpenSSL::Crypto)
hardyards_module(net USES base websocket PkgConfig::uv HIDES os llhttp PkgConfig::xxhash Threads::Threads)
hardyards_module(sim USES base HIDES PkgConfig::xxhash m)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(sim/kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(sim/kernel/avx512.c PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()
