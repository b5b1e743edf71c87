hardyards_module(base USES PkgConfig::cjson HIDES ${UNISTRING_LIBRARY} Threads::Threads m)
