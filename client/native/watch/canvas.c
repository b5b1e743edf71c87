#include "watch/canvas.h"

#include <math.h>
#include <string.h>

void canvas_reset(Canvas *canvas, int columns, int rows) {
    canvas->columns = columns < CANVAS_MAX_COLUMNS ? columns : CANVAS_MAX_COLUMNS;
    canvas->rows = rows < CANVAS_MAX_ROWS ? rows : CANVAS_MAX_ROWS;
    for (int row = 0; row < canvas->rows; row++) {
        memset(canvas->cells[row], 0, canvas->columns * sizeof(Cell));
    }
}

static Cell *cell_at(Canvas *canvas, Dot dot) {
    bool inside = dot.x >= 0 && dot.x < canvas->columns * CANVAS_DOTS_ACROSS && dot.y >= 0 &&
                  dot.y < canvas->rows * CANVAS_DOTS_DOWN;
    return inside ? &canvas->cells[(int)dot.y / CANVAS_DOTS_DOWN][(int)dot.x / CANVAS_DOTS_ACROSS]
                  : NULL;
}

static void plot(Canvas *canvas, Dot dot, Ink ink) {
    static const uint8_t bits[CANVAS_DOTS_DOWN][CANVAS_DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Cell *cell = cell_at(canvas, dot);
    if (cell && !cell->letter) {
        cell->dots = cell->ink == ink ? cell->dots : 0;
        cell->dots |= ink == INK_PLAIN
                          ? 0
                          : bits[(int)dot.y % CANVAS_DOTS_DOWN][(int)dot.x % CANVAS_DOTS_ACROSS];
        cell->ink = ink;
    }
}

void canvas_line(Canvas *canvas, Dot from, Dot to, Ink ink) {
    // A line far longer than the picture gets gaps, so that no position can cost unbounded time.
    float length = fmaxf(fabsf(to.x - from.x), fabsf(to.y - from.y));
    int steps = (int)fminf(length, 2 * CANVAS_MAX_COLUMNS * CANVAS_DOTS_ACROSS) + 1;
    for (int i = 0; i <= steps; i++) {
        float share = (float)i / (float)steps;
        plot(canvas, (Dot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share},
             ink);
    }
}

void canvas_letter(Canvas *canvas, Dot at, char letter, Ink ink) {
    Cell *cell = cell_at(canvas, at);
    if (cell) {
        *cell = (Cell){.letter = letter, .ink = ink};
    }
}

void canvas_print_ink(Ink ink, bool coloured, Buffer *out) {
    if (coloured) {
        buffer_printf(out, ink == INK_PLAIN ? "\x1b[m" : "\x1b[38;5;%dm", ink);
    }
}

void canvas_print(const Canvas *canvas, bool coloured, Buffer *out) {
    for (int row = 0; row < canvas->rows; row++) {
        Ink ink = INK_PLAIN;
        for (int column = 0; column < canvas->columns; column++) {
            Cell cell = canvas->cells[row][column];
            if (cell.ink != INK_PLAIN && cell.ink != ink) {
                ink = cell.ink;
                canvas_print_ink(ink, coloured, out);
            }
            if (cell.dots) { // U+2800 and up.
                const uint8_t utf8[] = {0xe2, 0xa0 | cell.dots >> 6, 0x80 | (cell.dots & 0x3f)};
                buffer_append(out, utf8, sizeof utf8);
            } else {
                buffer_append(out, cell.letter ? &cell.letter : " ", 1);
            }
        }
        buffer_append(out, "\n", 1);
    }
}
