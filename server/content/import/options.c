#include "content/import/options.h"

#include <stdarg.h>
#include <stdio.h>

void import_warn(const ImportOptions *options, const char *format, ...) {
    char message[ERROR_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Error warning;
    error_set(&warning, "import_warning", "%s", message);
    if (options->warn) {
        options->warn(&warning, options->context);
    }
}
