#include "os/log.h"

#include "base/json.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

const char *const log_level_names[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error"};

static LogLevel lowest_level = LOG_INFO;

void log_set_level(LogLevel level) {
    lowest_level = level;
}

static void add_time(cJSON *line) {
    struct timespec now;
    struct tm utc;
    char text[40];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &utc));
    snprintf(text + size, sizeof text - size, ".%03ldZ", now.tv_nsec / 1000000);
    cJSON_AddStringToObject(line, "time", text);
}

void log_write(LogLevel level, const char *event, ...) {
    if (level < lowest_level) {
        return;
    }
    cJSON *line = cJSON_CreateObject();
    add_time(line);
    cJSON_AddStringToObject(line, "level", log_level_names[level]);
    cJSON_AddStringToObject(line, "event", event);

    va_list pairs;
    va_start(pairs, event);
    for (const char *name = va_arg(pairs, const char *); name; name = va_arg(pairs, const char *)) {
        char value[ERROR_MESSAGE_BYTES];
        text_copy(value, sizeof value, va_arg(pairs, const char *));
        text_make_printable(value);
        cJSON_AddStringToObject(line, name, value);
    }
    va_end(pairs);

    Buffer text = {0};
    json_finish(line, &text);
    fprintf(stderr, "%s\n", buffer_text(&text));
    buffer_free(&text);
}

LogNumber log_number(uint64_t number) {
    LogNumber written;
    snprintf(written.text, sizeof written.text, "%" PRIu64, number);
    return written;
}

LogNumber log_hex(uint64_t number) {
    LogNumber written;
    snprintf(written.text, sizeof written.text, "%016" PRIx64, number);
    return written;
}
