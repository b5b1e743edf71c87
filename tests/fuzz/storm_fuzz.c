// Whatever loads as a storm or a yard must print, load again and print the same.
#include "content/storm_file.h"
#include "content/yard_file.h"
#include "sim/weather.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Empty if the text is neither.
static Buffer reprint(const uint8_t *data, size_t size) {
    Buffer text = {0};
    Error error = {0};
    Storm storm;
    Yard yard;
    cJSON *json = json_parse(data, size, &error);
    if (json && storm_from_json(json, &storm, &error)) {
        Weather weather;
        weather_init(&weather, &storm, size);
        json_finish(storm_to_json(&storm), &text);
    } else if (json && yard_from_json(json, &yard, &error)) {
        json_finish(yard_to_json(&yard), &text);
    }
    cJSON_Delete(json);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer first = reprint(data, size);
    Buffer second = reprint(first.data, first.size);
    if (strcmp(buffer_text(&first), buffer_text(&second)) != 0) {
        abort();
    }
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
