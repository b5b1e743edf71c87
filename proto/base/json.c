#include "base/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static bool fail_at(const char *text, size_t offset, const char *problem, Error *error) {
    size_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    return error_set(error, "bad_json", "line %zu, column %zu: %s", line, offset - line_start + 1,
                     problem);
}

// cJSON recurses without a useful limit, and silently cuts a string at a NUL.
static bool check_depth_and_nuls(const char *text, size_t size, Error *error) {
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        if (c == 0 || (size - i >= 6 && memcmp(text + i, "\\u0000", 6) == 0)) {
            return fail_at(text, i, "a NUL character is not allowed", error);
        }
        if (in_string) {
            in_string = c != '"';
            i += c == '\\';
            continue;
        }
        in_string = c == '"';
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth > JSON_MAX_DEPTH) {
            return fail_at(text, i, "nested more than 16 deep", error);
        }
    }
    return true;
}

cJSON *json_parse(const void *bytes, size_t size, Error *error) {
    // Every parse writes cJSON's global error position.
    static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
    const char *text = bytes;
    if (size == 0) {
        error_set(error, "bad_json", "is empty; expected JSON");
        return NULL;
    }
    if (!text_is_utf8(text, size)) {
        error_set(error, "bad_json", "is not UTF-8 text");
        return NULL;
    }
    if (!check_depth_and_nuls(text, size, error)) {
        return NULL;
    }
    const char *end = text;
    pthread_mutex_lock(&parser_lock);
    cJSON *json = cJSON_ParseWithLengthOpts(text, size, &end, false);
    pthread_mutex_unlock(&parser_lock);
    size_t offset = (size_t)(end - text);
    if (!json) {
        fail_at(text, offset, "not valid JSON", error);
        return NULL;
    }
    while (offset < size && strchr(" \t\r\n", text[offset])) {
        offset++;
    }
    if (offset < size) {
        cJSON_Delete(json);
        fail_at(text, offset, "unexpected text after the JSON", error);
        return NULL;
    }
    return json;
}

cJSON *json_rounded(double value, int decimals) {
    double scale = pow(10, decimals);
    // Adding zero turns -0 into 0.
    return cJSON_CreateNumber(round(value * scale) / scale + 0.0);
}

void json_add_rounded(cJSON *object, const char *name, double value, int decimals) {
    cJSON_AddItemToObject(object, name, json_rounded(value, decimals));
}

void json_add_floats(cJSON *object, const char *name, const float *values, int count,
                     int decimals) {
    cJSON *array = cJSON_AddArrayToObject(object, name);
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, json_rounded(values[i], decimals));
    }
}

void json_add_seed(cJSON *object, const char *name, uint64_t seed) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    cJSON_AddStringToObject(object, name, text);
}

void json_add_hash(cJSON *object, const char *name, uint64_t hash) {
    char text[24];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, name, text);
}

void json_add_time(cJSON *object, const char *name, int64_t unix_seconds) {
    time_t seconds = unix_seconds;
    struct tm utc = {0};
    char text[40] = "";
    gmtime_r(&seconds, &utc);
    strftime(text, sizeof text, "%FT%TZ", &utc);
    cJSON_AddStringToObject(object, name, text);
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_finish(cJSON *json, Buffer *out) {
    char *text = cJSON_PrintUnformatted(json);
    buffer_append(out, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(json);
}
