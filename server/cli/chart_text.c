#include "chart.h"

#include "base/memory.h"
#include "command/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    AXIS_COLUMNS = 7,
    SWATCH_COLUMNS = 7,
    DOTS_ACROSS = 2,
    DOTS_DOWN = 4
};

static const char *const ink_codes[INK_COUNT] = {"\033[36m", "\033[33m", "\033[32m", "\033[31m"};
static const char *const plain_code = "\033[0m";

typedef struct Cell {
    uint8_t dots;
    Ink ink;
} Cell;

typedef struct Canvas {
    int columns, rows;
    bool colour;
    Cell *cells;
} Canvas;

static void set_dot(Canvas *canvas, int x, int y, Ink ink) {
    static const uint8_t braille_bits[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Cell *cell = &canvas->cells[y / DOTS_DOWN * canvas->columns + x / DOTS_ACROSS];
    cell->dots |= braille_bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    cell->ink = ink;
}

static void plot_series(Canvas *canvas, const Panel *panel, const Series *series) {
    int width = canvas->columns * DOTS_ACROSS;
    int lowest = canvas->rows * DOTS_DOWN - 1;
    float top = panel_top(panel);
    int steps = width > series->count ? width : series->count;
    float previous = series->values[0];
    for (int step = 0; step < steps; step++) {
        float share = (float)step / (float)(steps - 1);
        int x = (int)lroundf(share * (float)(width - 1));
        float value = series->values[lroundf(share * (float)(series->count - 1))];
        float from = panel_joins(panel, previous, value) ? previous : value;
        int y = lowest - (int)lroundf(fminf(fmaxf(from, value) / top, 1) * (float)lowest);
        int end = lowest - (int)lroundf(fmaxf(fminf(from, value) / top, 0) * (float)lowest);
        for (; y <= end && !(series->dashed && x % 2); y++) {
            set_dot(canvas, x, y, series->ink);
        }
        previous = value;
    }
}

static void print_inked(const Canvas *canvas, Ink ink, const char *text, Buffer *out) {
    buffer_printf(out, "%s%s%s", canvas->colour ? ink_codes[ink] : "", text,
                  canvas->colour ? plain_code : "");
}

static void print_row(const Canvas *canvas, int row, Buffer *out) {
    const Cell *cells = &canvas->cells[row * canvas->columns];
    int end = canvas->columns;
    while (end > 0 && !cells[end - 1].dots) {
        end--;
    }
    for (int i = 0; i < end; i++) {
        // U+2800 plus the dots, in UTF-8.
        const char braille[] = {(char)0xe2, (char)(0xa0 | cells[i].dots >> 6),
                                (char)(0x80 | (cells[i].dots & 0x3f)), 0};
        if (cells[i].dots) {
            print_inked(canvas, cells[i].ink, braille, out);
        } else {
            buffer_printf(out, " ");
        }
    }
    buffer_printf(out, "\n");
}

// Writes `text` at a column of the line that began at `line_start`, if that is still free.
static void print_at(size_t line_start, int column, const char *text, Buffer *out) {
    int gap = column - (int)(out->size - line_start);
    if (gap > 0) {
        buffer_printf(out, "%*s%s", gap, "", text);
    }
}

static int column_at(const Canvas *canvas, float share) {
    return AXIS_COLUMNS + (int)lroundf(share * (float)(canvas->columns - 1));
}

static void print_heading(const Canvas *canvas, const Panel *panel, Buffer *out) {
    int count = panel_series_count(panel);
    size_t width = strlen(panel->title);
    for (int i = 0; i < count; i++) {
        width += SWATCH_COLUMNS + strlen(panel->series[i].name);
    }
    bool needs_two_lines = count > 1 && (int)width > AXIS_COLUMNS + canvas->columns;
    buffer_printf(out, "\n%s%s", panel->title, needs_two_lines ? "\n" : "");
    for (int i = 0; count > 1 && i < count; i++) {
        const Series *series = &panel->series[i];
        print_inked(canvas, series->ink, series->dashed ? "   ⠂⠂⠂ " : "   ⠒⠒⠒ ", out);
        buffer_printf(out, "%s", series->name);
    }
    buffer_printf(out, "\n");
}

static void print_panel(Canvas *canvas, const Panel *panel, Buffer *out) {
    canvas->rows = panel->tall ? 9 : 5;
    canvas->cells = memory_alloc(canvas->rows * canvas->columns, sizeof *canvas->cells);
    for (int i = 0; i < panel_series_count(panel); i++) {
        plot_series(canvas, panel, &panel->series[i]);
    }
    print_heading(canvas, panel, out);
    int rows_per_label = panel->compass ? 1 : 2;
    for (int row = 0; row < canvas->rows; row++) {
        char label[16] = "";
        if (row % rows_per_label == 0) {
            panel_axis_label(panel, panel_top(panel) * (1 - (float)row / (float)(canvas->rows - 1)),
                             label);
        }
        buffer_printf(out, "%*s %s", AXIS_COLUMNS - 2, label, *label ? "┤" : "│");
        print_row(canvas, row, out);
    }
    free(canvas->cells);
}

static void print_time_axis(const Canvas *canvas, float seconds, Buffer *out) {
    buffer_printf(out, "%*s└", AXIS_COLUMNS - 1, "");
    for (int i = 0; i < canvas->columns; i++) {
        buffer_printf(out, "─");
    }
    buffer_printf(out, "\n");
    size_t line_start = out->size;
    float step = chart_round_step(seconds, canvas->columns / 7);
    for (int i = 0; (float)i * step <= seconds; i++) {
        Buffer label = {0};
        buffer_printf(&label, "%g s", (float)i * step);
        int column = column_at(canvas, (float)i * step / seconds);
        int last_start = AXIS_COLUMNS + canvas->columns - (int)label.size;
        print_at(line_start, column < last_start ? column : last_start, buffer_text(&label), out);
        buffer_free(&label);
    }
    buffer_printf(out, "\n");
}

static void print_marks(const Panel *panel, int columns, Buffer *out) {
    Buffer text = {0};
    for (int i = 0; i < panel_mark_count(panel); i++) {
        buffer_printf(&text, "%s%s at %g s", i ? ", " : "", panel->marks[i].label,
                      panel->marks[i].time);
    }
    if (text.size > 0) {
        console_wrap(buffer_text(&text), AXIS_COLUMNS, columns, out);
    }
    buffer_free(&text);
}

void chart_draw_text(const Chart *chart, int columns, bool colour, Buffer *out) {
    Canvas canvas = {.columns = columns - AXIS_COLUMNS, .colour = colour};
    console_wrap(chart->title, 0, columns, out);
    console_wrap(chart->caption, 0, columns, out);
    for (int i = 0; i < chart->panel_count; i++) {
        print_panel(&canvas, &chart->panels[i], out);
        print_time_axis(&canvas, chart->seconds, out);
        print_marks(&chart->panels[i], columns, out);
    }
}
