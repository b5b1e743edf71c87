#include "command/console.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

ConsoleSize console_size(void) {
    struct winsize size = {0};
    bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return is_known ? (ConsoleSize){size.ws_col, size.ws_row} : (ConsoleSize){80, 24};
}

bool console_wants_colour(void) {
    const char *no_color = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && (!no_color || !*no_color);
}

static int last_line_size(const Buffer *out) {
    const char *newline = strrchr(buffer_text(out), '\n');
    return (int)strlen(newline ? newline + 1 : buffer_text(out));
}

void console_wrap(const char *text, int indent, int columns, Buffer *out) {
    while (*text) {
        int size = (int)strcspn(text, " \n");
        int column = last_line_size(out);
        if (column > indent && column + 1 + size > columns) {
            buffer_printf(out, "\n");
            column = 0;
        }
        int gap = column < indent ? indent - column : column > 0;
        buffer_printf(out, "%*s%.*s%s", gap, "", size, text, text[size] == '\n' ? "\n" : "");
        text += size + (text[size] != '\0');
    }
    buffer_printf(out, "\n");
}
