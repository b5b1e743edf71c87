hardyards_module(base USES PkgConfig::cjson HIDES ${UNISTRING_LIBRARY} PkgConfig::xxhash Threads::Threads m)
hardyards_module(websocket USES base HIDES OpenSSL::Crypto)
hardyards_module(stream USES base)
hardyards_module(command USES base)
