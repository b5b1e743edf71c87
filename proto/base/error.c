#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    // Messages quote outside input, and end up in terminals, logs and JSON.
    text_make_printable(error->message);
    error->code = code;
    return false;
}

bool error_prefix(Error *error, const char *context) {
    Error inner = *error;
    return error_set(error, inner.code, "%s: %s", context, inner.message);
}

bool error_is(const Error *error, const char *code) {
    return error->code && strcmp(error->code, code) == 0;
}
