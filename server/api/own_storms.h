// The operator's own storms: the folder given with --storms, or else storms/ in the data folder.
// These wait on the disk, and are safe from any thread.
#pragma once

#include "api/server.h"

// Loads the shipped storms and yards and the operator's. Each file that is left out is logged,
// and the reason added to `skipped`, which may be NULL.
Catalog *own_storms_load(const ServerConfig *config, cJSON *skipped, Error *error);

// Replaces the server's catalog. Live matches keep the storm that they began with.
bool own_storms_reload(Server *server, cJSON *skipped, Error *error);

// Checks a storm file, and saves it as NAME.json.
bool own_storms_save(const ServerConfig *config, const char *text, Error *error);
bool own_storms_remove(const ServerConfig *config, const char *name, Error *error);
