// Takes over the terminal on standard output, and gives it back as it was.
#pragma once

#include "command/console.h"

#include <stdbool.h>
#include <uv.h>

typedef enum Key {
    KEY_UP = -4,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_INTERRUPT = 3 // Ctrl-C. Other keys are their own bytes too.
} Key;

typedef struct Terminal {
    void (*on_key)(void *context, int key);
    void *context;
    uv_tty_t keyboard;
    char typed[64];
    ConsoleSize size;
    Buffer shown;
} Terminal;

// Set the first two fields, and zero the rest. Keys are read if standard input is a terminal.
void terminal_open(Terminal *terminal);
void terminal_close(Terminal *terminal);

// Updates `size`.
void terminal_measure(Terminal *terminal);

// Draws the lines that differ from those shown. Each ends in a newline; long ones are clipped.
void terminal_show(Terminal *terminal, const Buffer *lines);
