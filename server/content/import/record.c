#include "content/import/record.h"

#include "base/memory.h"
#include "base/text.h"
#include "content/import/skips.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A little over the fastest gust ever measured.
static const double fastest_believable = 120;
static const double ndbc_missing_speed = 99;

// How well each order of day, month and year fits the record's dates.
typedef struct DateSurvey {
    const Layout *layout;
    int readable[DATE_ORDER_COUNT];
    bool differ[DATE_ORDER_COUNT][DATE_ORDER_COUNT];
    char example[LAYOUT_TIME_BYTES];
    int example_line;
} DateSurvey;

typedef struct Reader {
    const ImportOptions *options;
    Layout layout;
    DateOrder date_order;
    Record *record;
    int capacity;
    Skips skips;
    bool rain_lacks_unit;
    Error *error;
} Reader;

float observation_strongest(const Observation *row) {
    return fmaxf(row->speed, row->gust);
}

static bool survey_row(const Row *row, void *context) {
    DateSurvey *survey = context;
    if (row->line <= survey->layout->last_header_line) {
        return true;
    }
    char text[LAYOUT_TIME_BYTES];
    layout_time_text(survey->layout, row, text);
    Timestamp times[DATE_ORDER_COUNT];
    bool readable[DATE_ORDER_COUNT];
    for (int order = 0; order < DATE_ORDER_COUNT; order++) {
        readable[order] = timestamp_parse(text, order, &times[order]);
        survey->readable[order] += readable[order];
        for (int other = 0; readable[order] && other < order; other++) {
            if (!readable[other] || times[other].seconds == times[order].seconds) {
                continue;
            }
            survey->differ[other][order] = true;
            if (!survey->example_line) {
                survey->example_line = row->line;
                text_copy(survey->example, sizeof survey->example, text);
            }
        }
    }
    return true;
}

static bool settle_date_order(Reader *reader) {
    if (reader->options->has_date_order) {
        reader->date_order = reader->options->date_order;
        return true;
    }
    DateSurvey survey = {.layout = &reader->layout};
    if (!table_scan(&reader->layout.table, survey_row, &survey, reader->error)) {
        return false;
    }
    int best = 0;
    for (int order = 1; order < DATE_ORDER_COUNT; order++) {
        best = survey.readable[order] > survey.readable[best] ? order : best;
    }
    for (int other = best + 1; other < DATE_ORDER_COUNT; other++) {
        if (survey.readable[other] == survey.readable[best] && survey.differ[best][other]) {
            return error_set(reader->error, "ambiguous_date",
                             "line %d: the date \"%s\" is ambiguous, and no row shows which number "
                             "is the day; add --date-order %s or --date-order %s",
                             survey.example_line, survey.example, date_order_names[best],
                             date_order_names[other]);
        }
    }
    reader->date_order = best;
    return true;
}

// Gives NaN for a missing value. False if the row cannot be used.
static bool read_wind(Reader *reader, const Row *row, Role role, float *value) {
    const Column *column = &reader->layout.columns[role];
    const char *cell = row_cell(row, column->index);
    bool is_speed = role != ROLE_BEARING;
    Reading reading = reading_parse(is_speed ? QUANTITY_SPEED : QUANTITY_ANGLE, cell);
    *value = NAN;
    if (reading.kind == READING_MISSING || (reader->layout.format == RECORD_NDBC && is_speed &&
                                            reading.number == ndbc_missing_speed)) {
        return true;
    }
    const Unit *unit = reading.unit ? reading.unit : column->unit;
    if (reading.kind == READING_VALUE && !unit) {
        return error_set(reader->error, "unknown_unit",
                         "line %d: the column \"%s\" gives no unit that the importer knows; add "
                         "%s with " SPEED_UNIT_NAMES,
                         reader->layout.header_line, column->heading,
                         role == ROLE_GUST ? "--gust-unit" : "--speed-unit");
    }
    double number = reading.kind == READING_VALUE ? reading.number * unit->factor : NAN;
    if (number >= 0 && number <= (is_speed ? fastest_believable : 360.5)) {
        *value = (float)number;
        return true;
    }
    char example[SKIP_EXAMPLE_BYTES];
    snprintf(example, sizeof example, "\"%.40s\" under \"%s\"", cell, column->heading);
    skips_add(&reader->skips, SKIP_VALUE, row->line, example);
    return false;
}

// Rain is a detail, so a bad reading of it does not cost the row.
static float read_rain(Reader *reader, const Row *row) {
    const double most_millimetres = 1e5;
    const Column *column = &reader->layout.columns[ROLE_RAIN];
    Reading reading = reading_parse(QUANTITY_RAIN, row_cell(row, column->index));
    const Unit *unit = reading.unit ? reading.unit : column->unit;
    if (reading.kind != READING_VALUE || reading.number < 0 || reading.number > most_millimetres) {
        return NAN;
    }
    reader->rain_lacks_unit |= !unit;
    return unit ? (float)(reading.number * unit->factor) : NAN;
}

// An airport's gauge catches little in a gale, but its observer still reports the rain.
static void read_weather_codes(const char *codes, Observation *observation) {
    observation->thunder = strcasestr(codes, "TS") != NULL;
    if (strcasestr(codes, "RA") || strcasestr(codes, "DZ")) {
        observation->reported_rain = strchr(codes, '+') ? 10 : strchr(codes, '-') ? 1.5f : 4;
    }
}

static bool is_wanted_station(Reader *reader, const Row *row) {
    char station[RECORD_STATION_BYTES];
    text_copy(station, sizeof station, row_cell(row, reader->layout.columns[ROLE_STATION].index));
    text_make_printable(station);
    for (char *letter = station; *letter; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    char *known = reader->record->station;
    if (reader->options->station && strcasecmp(station, reader->options->station) != 0) {
        return false;
    }
    if (!*known) {
        text_copy(known, RECORD_STATION_BYTES, station);
    }
    return !*station || strcmp(known, station) == 0 ||
           error_set(reader->error, "bad_record",
                     "line %d: has station %s as well as %s; choose one with --station", row->line,
                     station, known);
}

static void add_observation(Reader *reader, const Row *row, int64_t time) {
    Observation seen = {.time = time, .line = row->line, .reported_rain = NAN};
    float peak = NAN;
    if (!read_wind(reader, row, ROLE_SPEED, &seen.speed) ||
        !read_wind(reader, row, ROLE_GUST, &seen.gust) ||
        !read_wind(reader, row, ROLE_PEAK, &peak) ||
        !read_wind(reader, row, ROLE_BEARING, &seen.bearing)) {
        return;
    }
    seen.gust = fmaxf(seen.gust, peak);
    seen.rain = read_rain(reader, row);
    read_weather_codes(row_cell(row, reader->layout.columns[ROLE_WEATHER].index), &seen);

    Record *record = reader->record;
    double limit = reader->options->ignore_above;
    if (isnan(observation_strongest(&seen))) {
        skips_add(&reader->skips, SKIP_NO_WIND, row->line, "");
    } else if (limit > 0 && observation_strongest(&seen) > limit) {
        skips_add(&reader->skips, SKIP_TOO_FAST, row->line, "");
    } else if (record->count == RECORD_MAX_ROWS) {
        error_set(reader->error, "too_large", "has more than the limit of %d rows",
                  RECORD_MAX_ROWS);
    } else {
        if (record->count == reader->capacity) {
            reader->capacity = 2 * reader->capacity + 64;
            record->rows = memory_resize(record->rows, reader->capacity, sizeof seen);
        }
        record->rows[record->count++] = seen;
    }
}

static bool read_row(const Row *row, void *context) {
    Reader *reader = context;
    const Layout *layout = &reader->layout;
    if (row->line <= layout->last_header_line) {
        return true;
    }
    char text[LAYOUT_TIME_BYTES];
    layout_time_text(layout, row, text);
    Timestamp time;
    bool has_time = timestamp_parse(text, reader->date_order, &time);
    HeaderMatch header = has_time ? HEADER_NONE : layout_match_header(layout, row, reader->options);
    if (header == HEADER_OTHER) {
        import_warn(reader->options, "skipped line %d and all after it: another table starts there",
                    row->line);
        return false;
    }
    if (header == HEADER_SAME || (!has_time && row->cells[0][0] == '#')) {
        return true;
    }
    char example[SKIP_EXAMPLE_BYTES];
    if (row->count < layout->width || row->filled_count > layout->width) {
        bool commas = layout->table.delimiter == ',' && row->filled_count > layout->width;
        snprintf(example, sizeof example, "%d where the header has %d%s", row->count, layout->width,
                 commas ? "; decimal commas need quotes, or semicolons between columns" : "");
        skips_add(&reader->skips, SKIP_WIDTH, row->line, example);
    } else if (!has_time) {
        snprintf(example, sizeof example, "\"%.40s\"; 2020-08-04 17:31 would do", text);
        skips_add(&reader->skips, SKIP_TIME, row->line, example);
    } else if (is_wanted_station(reader, row)) {
        add_observation(reader, row, time.seconds);
    }
    return !reader->error->code;
}

// Rows of one time come windiest first.
static int by_time(const void *left, const void *right) {
    const Observation *a = left;
    const Observation *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    float difference = observation_strongest(b) - observation_strongest(a);
    return difference != 0 ? (difference > 0) - (difference < 0) : a->line - b->line;
}

static void put_in_order(Reader *reader) {
    Record *record = reader->record;
    if (record->count == 0) {
        return;
    }
    qsort(record->rows, record->count, sizeof *record->rows, by_time);
    int kept = 1;
    for (int i = 1; i < record->count; i++) {
        if (record->rows[i].time == record->rows[kept - 1].time) {
            skips_add(&reader->skips, SKIP_REPEATED_TIME, record->rows[i].line, "");
        } else {
            record->rows[kept++] = record->rows[i];
        }
    }
    record->count = kept;
}

// Goes backward, so that a running total still has the one before it to subtract.
static void convert_rain_to_rates(Record *record, RainKind kind) {
    for (int i = record->count - 1; kind != RAIN_PER_HOUR && i >= 0; i--) {
        Observation *row = &record->rows[i];
        const Observation *neighbour = i > 0 ? row - 1 : row + 1;
        if (kind == RAIN_RUNNING_TOTAL) {
            float before = i > 0 ? neighbour->rain : NAN;
            row->rain -= row->rain < before ? 0 : before;
        }
        row->rain *= SECONDS_PER_HOUR / (float)llabs(row->time - neighbour->time);
    }
}

static bool check_enough_rows(const Reader *reader) {
    int count = reader->record->count;
    const SkipTally *tallies = reader->skips.tallies;
    int damaged = tallies[SKIP_WIDTH].count + tallies[SKIP_TIME].count + tallies[SKIP_VALUE].count;
    if (count == 0 && damaged == 0 && reader->options->station) {
        return error_set(reader->error, "bad_record", "has no wind from the station \"%.40s\"",
                         reader->options->station);
    }
    if (damaged > count) {
        return error_set(reader->error, "bad_record", "only %d of its %d rows could be read", count,
                         count + damaged);
    }
    return count >= 2 || error_set(reader->error, "bad_record",
                                   "needs wind at 2 or more different times, and has %d", count);
}

bool record_parse(const void *bytes, size_t size, const ImportOptions *options, Record *record,
                  Error *error) {
    *record = (Record){0};
    *error = (Error){0};
    if (size == 0) {
        return error_set(error, "bad_record", "is empty; expected a weather record");
    }
    if (!text_is_utf8(bytes, size) || memchr(bytes, 0, size)) {
        return error_set(error, "bad_record", "is not UTF-8 text; save it as \"CSV UTF-8\"");
    }
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    Reader reader = {.options = options, .record = record, .error = error};
    if (!layout_find((const char *)bytes + mark, size - mark, options, &reader.layout, error) ||
        !settle_date_order(&reader) ||
        !table_scan(&reader.layout.table, read_row, &reader, error) || error->code) {
        return false;
    }
    record->format = reader.layout.format;
    put_in_order(&reader);
    skips_report(&reader.skips, options);
    if (reader.rain_lacks_unit) {
        import_warn(options,
                    "left out the rain, because \"%s\" gives no unit; add --rain-unit "
                    "with " RAIN_UNIT_NAMES,
                    reader.layout.columns[ROLE_RAIN].heading);
    }
    if (!check_enough_rows(&reader)) {
        return false;
    }
    convert_rain_to_rates(record, reader.layout.rain_kind);
    return true;
}

void record_free(Record *record) {
    free(record->rows);
    *record = (Record){0};
}
