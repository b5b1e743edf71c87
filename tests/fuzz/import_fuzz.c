// A record is either refused for a reason of its own, or gives a valid storm.
#include "content/import/import.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ImportOptions options = {0};
    Error error = {0};
    cJSON *storm = import_storm(data, size, &options, &error);
    // bad_field would mean that the importer made a storm that the loader refuses.
    if (!storm && (!error.code || error_is(&error, "bad_field"))) {
        abort();
    }
    cJSON_Delete(storm);
    return 0;
}
