// The terminal on standard output, and text laid out for it.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

typedef struct ConsoleSize {
    int columns, rows;
} ConsoleSize;

// 80 by 24 if there is no terminal.
ConsoleSize console_size(void);

// True for a terminal, unless NO_COLOR is set.
bool console_wants_colour(void);

// Appends `text` and a newline, breaking at spaces and at its own newlines. It carries on the line
// that `out` ends in, and starts each line at `indent` or beyond.
void console_wrap(const char *text, int indent, int columns, Buffer *out);
