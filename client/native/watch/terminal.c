#include "watch/terminal.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The other screen, with no cursor and no wrapping; and back again.
static const char enter_codes[] = "\x1b[?1049h\x1b[?25l\x1b[?7l";
static const char leave_codes[] = "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

static void lend_buffer(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer) {
    (void)suggested_size;
    Terminal *terminal = handle->data;
    *buffer = uv_buf_init(terminal->typed, sizeof terminal->typed);
}

static void on_typed(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Terminal *terminal = stream->data;
    if (size < 0) {
        terminal->on_key(terminal->context, KEY_INTERRUPT);
    }
    for (ssize_t i = 0; i < size; i++) {
        const char *at = buffer->base + i;
        bool is_arrow = at[0] == '\x1b' && i + 2 < size && at[2] >= 'A' && at[2] <= 'D';
        terminal->on_key(terminal->context, is_arrow ? KEY_UP + at[2] - 'A' : (uint8_t)at[0]);
        i += is_arrow ? 2 : 0;
    }
}

void terminal_open(Terminal *terminal) {
    if (isatty(STDIN_FILENO) &&
        uv_tty_init(uv_default_loop(), &terminal->keyboard, STDIN_FILENO, true) == 0) {
        terminal->keyboard.data = terminal;
        uv_tty_set_mode(&terminal->keyboard, UV_TTY_MODE_RAW);
        uv_read_start((uv_stream_t *)&terminal->keyboard, lend_buffer, on_typed);
    }
    fputs(enter_codes, stdout);
}

void terminal_close(Terminal *terminal) {
    fputs(leave_codes, stdout);
    fflush(stdout);
    uv_tty_reset_mode();
    buffer_free(&terminal->shown);
}

void terminal_measure(Terminal *terminal) {
    ConsoleSize size = console_size();
    if (size.columns != terminal->size.columns || size.rows != terminal->size.rows) {
        terminal->size = size;
        buffer_truncate(&terminal->shown, 0);
        fputs("\x1b[2J", stdout);
    }
}

void terminal_show(Terminal *terminal, const Buffer *lines) {
    const char *next = buffer_text(lines);
    const char *shown = buffer_text(&terminal->shown);
    for (int row = 1; *next || *shown; row++) {
        int size = (int)strcspn(next, "\n");
        int shown_size = (int)strcspn(shown, "\n");
        if (size != shown_size || memcmp(next, shown, size) != 0) {
            printf("\x1b[%dH%.*s\x1b[m\x1b[K", row, size, next);
        }
        next += size + (next[size] == '\n');
        shown += shown_size + (shown[shown_size] == '\n');
    }
    fflush(stdout);
    buffer_truncate(&terminal->shown, 0);
    buffer_append(&terminal->shown, lines->data, lines->size);
}
