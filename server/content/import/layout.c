#include "content/import/layout.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "content/import/headings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool has_time(const Layout *layout) {
    return layout_has(layout, ROLE_DATE) || layout_has(layout, ROLE_TIME);
}

static bool is_complete(const Layout *layout) {
    return has_time(layout) && layout_has(layout, ROLE_SPEED);
}

static Quantity quantity_of(Role role) {
    return role == ROLE_RAIN      ? QUANTITY_RAIN
           : role == ROLE_BEARING ? QUANTITY_ANGLE
                                  : QUANTITY_SPEED;
}

// A row of words that may be the upper half of the headings below it, as "Hi" is of "Speed".
typedef struct Upper {
    int line;
    int count;
    Buffer cells; // One after another, each with its NUL.
} Upper;

typedef struct Search {
    const ImportOptions *options;
    Table table;
    int rows_seen;
    Layout candidate; // The row before, which counts if data follows it.
    Buffer candidate_headings;
    Upper upper;
    Layout best;
    Buffer best_headings;
    int best_score;
} Search;

static int count_numbers(const Row *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        count += isdigit((unsigned char)row->cells[i][0]) != 0;
    }
    return count;
}

static int count_roles(const Layout *layout) {
    int count = 0;
    for (int role = 0; role < ROLE_COUNT; role++) {
        count += layout_has(layout, role);
    }
    return count;
}

static bool take_units(Layout *layout, const Row *row) {
    bool found = false;
    for (int role = ROLE_GUST; role <= ROLE_RAIN; role++) {
        Column *column = &layout->columns[role];
        const Unit *unit = unit_named(quantity_of(role), row_cell(row, column->index));
        column->unit = unit ? unit : column->unit;
        found |= unit != NULL;
    }
    layout->last_header_line = found ? row->line : layout->last_header_line;
    return found;
}

// A title can hold words like "wind" and "time" too, so every separator and early row competes.
static void score_candidate(Search *search, const Row *next) {
    const Layout *layout = &search->candidate;
    bool fits = next && next->count >= layout->width && next->filled_count <= layout->width;
    int roles = count_roles(layout);
    bool has_columns = layout->width > 1 && (layout->table.delimiter != ' ' || fits || roles > 4 ||
                                             layout->date_parts > 0);
    int score = has_columns ? 1 + roles + 2 * fits + ROLE_COUNT * is_complete(layout) : 0;
    if (score > search->best_score) {
        search->best = *layout;
        search->best_score = score;
        buffer_truncate(&search->best_headings, 0);
        buffer_printf(&search->best_headings, "%s", buffer_text(&search->candidate_headings));
    }
    search->candidate.width = 0;
}

static void propose(Search *search, const Row *row) {
    search->candidate = headings_read(row, search->options);
    search->candidate.table = search->table;
    buffer_truncate(&search->candidate_headings, 0);
    for (int i = 0; i < row->filled_count; i++) {
        buffer_printf(&search->candidate_headings, "%s%.60s", i ? ", " : "", row->cells[i]);
    }
}

// Joins the row to the one above it, if that makes sense of more columns.
static void propose_joined(Search *search, const Row *row) {
    if (search->upper.line != row->line - 1 || search->upper.count != row->count) {
        return;
    }
    char headings[TABLE_MAX_COLUMNS][LAYOUT_HEADING_BYTES];
    Row joined = *row;
    const char *above = buffer_text(&search->upper.cells);
    for (int i = 0; i < row->count; i++, above += strlen(above) + 1) {
        snprintf(headings[i], sizeof headings[i], "%s%s%s", above, *above ? " " : "",
                 row->cells[i]);
        joined.cells[i] = headings[i];
    }
    Layout layout = headings_read(&joined, search->options);
    if (count_roles(&layout) > count_roles(&search->candidate)) {
        propose(search, &joined);
    }
}

// A title fills only the first of its row's cells.
static void remember_as_upper(Upper *upper, const Row *row) {
    upper->line = row->line;
    upper->count = 2 * row->filled_count > row->count ? row->count : 0;
    buffer_truncate(&upper->cells, 0);
    for (int i = 0; i < upper->count; i++) {
        buffer_append(&upper->cells, row->cells[i], strlen(row->cells[i]) + 1);
    }
}

static bool consider_row(const Row *row, void *context) {
    Search *search = context;
    int numbers = count_numbers(row);
    if (numbers == 0 && search->candidate.width > 0 && take_units(&search->candidate, row)) {
        return true;
    }
    score_candidate(search, numbers > 0 ? row : NULL);
    if (2 * numbers < row->filled_count) {
        propose(search, row);
        if (numbers == 0) {
            propose_joined(search, row);
        }
        remember_as_upper(&search->upper, row);
    }
    return ++search->rows_seen < LAYOUT_SEARCH_ROWS;
}

static RecordFormat recognise_format(const Layout *layout) {
    const char *speed = layout->columns[ROLE_SPEED].heading;
    if (layout->date_parts && heading_has(speed, "^wspd$ ^spd$")) {
        return RECORD_NDBC;
    }
    if (heading_has(speed, "^sknt$ ^sped$")) {
        return RECORD_ASOS;
    }
    return heading_has(speed, "^windspeed10m") ? RECORD_OPEN_METEO : RECORD_CSV;
}

// The Mesonet's column names fix their units.
static const Unit *asos_unit(Role role, const char *heading) {
    const char *const units[][2] = {{"^sknt$ ^gust$ ^peakwindgust$", "knots"},
                                    {"^sped$", "mph"},
                                    {"^p01i$", "in/h"},
                                    {"^p01m$", "mm/h"}};
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (heading_has(heading, units[i][0])) {
            return unit_named(quantity_of(role), units[i][1]);
        }
    }
    return NULL;
}

static void settle_units(Layout *layout, const ImportOptions *options) {
    for (int role = ROLE_GUST; role <= ROLE_RAIN; role++) {
        Column *column = &layout->columns[role];
        const Unit *sources[] = {
            options->units[role],
            column->unit,
            unit_in_heading(quantity_of(role), column->heading),
            layout->format == RECORD_ASOS ? asos_unit(role, column->heading) : NULL,
            quantity_of(role) == QUANTITY_SPEED ? options->units[ROLE_SPEED] : NULL,
            role == ROLE_BEARING ? unit_named(QUANTITY_ANGLE, "degrees") : NULL,
        };
        for (int i = COUNT_OF(sources) - 1; i >= 0; i--) {
            column->unit = sources[i] ? sources[i] : column->unit;
        }
    }
    const Column *rain = &layout->columns[ROLE_RAIN];
    if ((rain->unit && rain->unit->per_hour) || heading_has(rain->heading, "rate hourly")) {
        layout->rain_kind = RAIN_PER_HOUR;
    } else if (heading_has(rain->heading, "daily total accum event since today")) {
        layout->rain_kind = RAIN_RUNNING_TOTAL;
    }
}

static bool check_columns(const Search *search, Error *error) {
    const Layout *layout = &search->best;
    const char *headings = buffer_text(&search->best_headings);
    if (search->best_score == 0) {
        return error_set(error, "bad_record",
                         "has no header in its first %d rows; a weather record needs one that "
                         "names a time and a wind speed",
                         LAYOUT_SEARCH_ROWS);
    }
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (search->options->columns[role] && !layout_has(layout, role)) {
            return error_set(error, "bad_record",
                             "line %d: has no column \"%.60s\"; the columns are %s",
                             layout->header_line, search->options->columns[role], headings);
        }
    }
    return is_complete(layout) ||
           error_set(error, "bad_record",
                     "line %d: no column looks like the %s; name it with %s. The columns are %s",
                     layout->header_line, has_time(layout) ? "wind speed" : "time",
                     has_time(layout) ? "--speed-column" : "--time-column", headings);
}

bool layout_find(const char *text, size_t size, const ImportOptions *options, Layout *layout,
                 Error *error) {
    Search search = {.options = options};
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        // Text that one separator cannot split may suit the next.
        Error ignored;
        search.table = (Table){text, size, *delimiter};
        search.rows_seen = search.upper.count = 0;
        table_scan(&search.table, consider_row, &search, &ignored);
        score_candidate(&search, NULL);
    }
    bool found = check_columns(&search, error);
    buffer_free(&search.candidate_headings);
    buffer_free(&search.upper.cells);
    buffer_free(&search.best_headings);
    *layout = search.best;
    layout->format = recognise_format(layout);
    settle_units(layout, options);
    return found;
}

HeaderMatch layout_match_header(const Layout *layout, const Row *row,
                                const ImportOptions *options) {
    if (2 * count_numbers(row) >= row->filled_count || row->filled_count < 2) {
        return HEADER_NONE;
    }
    bool same = true;
    for (int role = 0; role < ROLE_COUNT; role++) {
        const Column *column = &layout->columns[role];
        same &= strcasecmp(row_cell(row, column->index), column->heading) == 0;
    }
    if (same) {
        return HEADER_SAME;
    }
    Layout other = headings_read(row, options);
    return is_complete(&other) ? HEADER_OTHER : HEADER_NONE;
}

void layout_time_text(const Layout *layout, const Row *row, char text[LAYOUT_TIME_BYTES]) {
    int first = layout->columns[ROLE_DATE].index;
    const char *date = row_cell(row, first);
    const char *time = row_cell(row, layout->columns[ROLE_TIME].index);
    if (layout->date_parts) {
        // The oldest records have two-digit years.
        snprintf(text, LAYOUT_TIME_BYTES, "%s%s-%s-%s", strlen(date) == 2 ? "19" : "", date,
                 row_cell(row, first + 1), row_cell(row, first + 2));
        size_t size = strlen(text);
        if (layout->date_parts > 3) {
            snprintf(text + size, LAYOUT_TIME_BYTES - size, " %s:%s", row_cell(row, first + 3),
                     layout->date_parts > 4 ? row_cell(row, first + 4) : "00");
        } else {
            snprintf(text + size, LAYOUT_TIME_BYTES - size, " %s", time);
        }
        return;
    }
    Timestamp whole;
    for (int order = 0; *date && *time && order < DATE_ORDER_COUNT; order++) {
        if (timestamp_parse(time, order, &whole)) {
            date = "";
        } else if (timestamp_parse(date, order, &whole) && whole.has_clock) {
            time = "";
        }
    }
    snprintf(text, LAYOUT_TIME_BYTES, "%s%s%s", date, *date && *time ? " " : "", time);
}
