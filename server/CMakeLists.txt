# Dependencies point down this list, never up.
hardyards_module(os USES base HIDES OpenSSL::Crypto)
hardyards_module(sim USES base HIDES PkgConfig::xxhash m)
