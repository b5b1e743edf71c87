// A picture made of Braille dots, two across and four down in each character.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

enum {
    CANVAS_MAX_COLUMNS = 400,
    CANVAS_MAX_ROWS = 120,
    CANVAS_DOTS_ACROSS = 2,
    CANVAS_DOTS_DOWN = 4
};

// Numbers in a terminal's 256 colours, each legible on both light and dark.
typedef enum Ink {
    INK_PLAIN = 0,
    INK_FAINT = 240,
    INK_GREY = 245,
    INK_GREEN = 34,
    INK_LEAF = 65,
    INK_WOOD = 137,
    INK_AMBER = 178,
    INK_SAIL = 208,
    INK_RED = 196,
    INK_WATER = 33,
    INK_RAIN = 60,
    INK_CREW = 170
} Ink;

typedef struct Cell {
    uint8_t dots;
    uint8_t ink;
    char letter; // Hides the dots.
} Cell;

typedef struct Dot {
    float x, y;
} Dot;

typedef struct Canvas {
    int columns, rows;
    Cell cells[CANVAS_MAX_ROWS][CANVAS_MAX_COLUMNS];
} Canvas;

void canvas_reset(Canvas *canvas, int columns, int rows);

// A cell has one ink, so these wipe out any dots of another. A line in INK_PLAIN only wipes.
// What lies outside is clipped.
void canvas_line(Canvas *canvas, Dot from, Dot to, Ink ink);
void canvas_letter(Canvas *canvas, Dot at, char letter, Ink ink);

// Appends the rows, each with a newline.
void canvas_print(const Canvas *canvas, bool coloured, Buffer *out);

// Appends the code that selects an ink, if `coloured`.
void canvas_print_ink(Ink ink, bool coloured, Buffer *out);
