// The one error convention: whatever can fail returns false (or NULL) and fills in an Error.
#pragma once

#include <stdbool.h>

enum {
    ERROR_MESSAGE_BYTES = 512
};

typedef struct Error {
    const char *code; // A snake_case literal for programs; NULL while nothing has failed.
    char message[ERROR_MESSAGE_BYTES]; // For people. Valid UTF-8, with no control characters.
} Error;

// Always returns false, so that a caller can write `return error_set(...)`.
bool error_set(Error *error, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Turns "message" into "context: message". Always returns false.
bool error_prefix(Error *error, const char *context);

bool error_is(const Error *error, const char *code);
