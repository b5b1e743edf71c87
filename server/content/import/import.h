// Turns a real weather record into a storm file.
#pragma once

#include "base/json.h"
#include "content/import/record.h"

enum {
    IMPORT_MIN_SECONDS = 20,
    IMPORT_DEFAULT_SECONDS = 90
};

// A storm that storm_from_json accepts, with its `source`; or NULL.
cJSON *import_storm(const void *bytes, size_t size, const ImportOptions *options, Error *error);
