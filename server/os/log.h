// The server's log: one JSON object a line, on standard error. Safe from any thread.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum LogLevel {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
    LOG_LEVEL_COUNT
} LogLevel;

extern const char *const log_level_names[LOG_LEVEL_COUNT];

// Call before any other thread starts.
void log_set_level(LogLevel level);

// log_write(LOG_INFO, "session_created", "id", id, "storm", name, NULL): names and texts in pairs.
void log_write(LogLevel level, const char *event, ...) __attribute__((sentinel));

// A number among those texts: "count", log_number(count).text
typedef struct LogNumber {
    char text[24];
} LogNumber;

LogNumber log_number(uint64_t number);
LogNumber log_hex(uint64_t number);
