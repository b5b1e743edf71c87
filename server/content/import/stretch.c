#include "content/import/stretch.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static const Observation *strongest_of(const Observation *first, const Observation *last) {
    const Observation *peak = first;
    for (const Observation *row = first; row <= last; row++) {
        peak = observation_strongest(row) > observation_strongest(peak) ? row : peak;
    }
    return peak;
}

static int by_size(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static double median_step_seconds(const Record *record) {
    int count = record->count - 1;
    int64_t *steps = memory_alloc(count, sizeof *steps);
    for (int i = 0; i < count; i++) {
        steps[i] = record->rows[i + 1].time - record->rows[i].time;
    }
    qsort(steps, count, sizeof *steps, by_size);
    int64_t median = steps[count / 2];
    free(steps);
    return (double)median;
}

// Enough rows to show the storm's shape, in about the time that one takes to pass.
static double stretch_seconds(const Record *record) {
    const double ideal_rows = 36;
    const double fewest_rows = 8;
    double step = median_step_seconds(record);
    double ideal = fmin(fmax(ideal_rows * step, SECONDS_PER_HOUR), 12 * SECONDS_PER_HOUR);
    return fmax(ideal, fewest_rows * step);
}

// Takes in what lies from `start` to `end` around the peak, and its neighbour if nothing does.
static Stretch grow(const Record *record, const Observation *peak, double start, double end) {
    const Observation *final = &record->rows[record->count - 1];
    Stretch stretch = {peak, peak, peak};
    while (stretch.first > record->rows && (double)stretch.first[-1].time >= start) {
        stretch.first--;
    }
    while (stretch.last < final && (double)stretch.last[1].time <= end) {
        stretch.last++;
    }
    if (stretch.first == stretch.last) {
        stretch.first -= peak > record->rows;
        stretch.last += peak < final;
    }
    return stretch;
}

static double mean_speed(Stretch stretch) {
    double sum = 0;
    for (const Observation *row = stretch.first; row <= stretch.last; row++) {
        sum += isnan(row->speed) ? 0 : row->speed;
    }
    return sum / (double)(stretch.last - stretch.first + 1);
}

// The peak falls in the second half, so that a match builds up to it.
static Stretch windiest(const Record *record) {
    const Observation *final = &record->rows[record->count - 1];
    const Observation *peak = strongest_of(record->rows, final);
    double length = stretch_seconds(record);
    Stretch best = {0};
    for (int percent = 55; percent <= 80; percent += 5) {
        double start = (double)peak->time - length * percent / 100;
        start = fmax(fmin(start, (double) final->time - length), (double)record->rows->time);
        Stretch stretch = grow(record, peak, start, start + length);
        if (!best.peak || mean_speed(stretch) > mean_speed(best)) {
            best = stretch;
        }
    }
    return best;
}

static bool between(const Record *record, const Timestamp *from, const Timestamp *to,
                    Stretch *stretch, Error *error) {
    int64_t start = from ? from->seconds : INT64_MIN;
    int64_t end = to ? to->seconds + (to->has_clock ? 0 : SECONDS_PER_DAY - 1) : INT64_MAX;
    *stretch = (Stretch){0};
    for (const Observation *row = record->rows; row < record->rows + record->count; row++) {
        if (row->time >= start && row->time <= end) {
            stretch->first = stretch->first ? stretch->first : row;
            stretch->last = row;
        }
    }
    if (stretch->first != stretch->last) {
        stretch->peak = strongest_of(stretch->first, stretch->last);
        return true;
    }
    char times[2][TIMESTAMP_TEXT_BYTES];
    timestamp_format(record->rows->time, STRETCH_TIME_FORMAT, times[0]);
    timestamp_format(record->rows[record->count - 1].time, STRETCH_TIME_FORMAT, times[1]);
    error_set(error, "bad_record",
              "--from and --to must take in 2 or more rows; the record runs from %s to %s",
              times[0], times[1]);
    return false;
}

// Even a squall lifts the mean speed, or other gusts, in the hour on either side of its peak.
static void warn_of_lone_spike(const Record *record, const Observation *peak,
                               const ImportOptions *options) {
    const float least_spike = 10;
    Stretch nearby = grow(record, peak, (double)(peak->time - SECONDS_PER_HOUR),
                          (double)(peak->time + SECONDS_PER_HOUR));
    // Rows many hours apart say little about each other, so there the row's own mean counts too.
    bool is_sparse = nearby.last->time - nearby.first->time > (int64_t)4 * SECONDS_PER_HOUR;
    float mean = is_sparse ? fmaxf(peak->speed, 0) : 0;
    float gust = 0;
    for (const Observation *row = nearby.first; row <= nearby.last; row++) {
        mean = row == peak ? mean : fmaxf(mean, row->speed);
        gust = row == peak ? gust : fmaxf(gust, row->gust);
    }
    float spike = observation_strongest(peak);
    if (spike >= least_spike && spike > 3 * mean && spike > 1.5f * gust) {
        char time[TIMESTAMP_TEXT_BYTES];
        timestamp_format(peak->time, STRETCH_TIME_FORMAT, time);
        import_warn(options,
                    "line %d: %.1f m/s at %s is a lone spike, with mean speeds of at most %.1f m/s "
                    "around it, and may be a sensor fault; --ignore-above %.0f leaves it out",
                    peak->line, spike, time, mean, ceilf(spike) - 1);
    }
}

bool stretch_choose(const Record *record, const ImportOptions *options, Stretch *stretch,
                    Error *error) {
    if (!options->from && !options->to) {
        *stretch = windiest(record);
    } else if (!between(record, options->from, options->to, stretch, error)) {
        return false;
    }
    warn_of_lone_spike(record, stretch->peak, options);
    float peak = observation_strongest(stretch->peak);
    return peak <= STORM_MAX_SPEED ||
           error_set(error, "bad_record",
                     "line %d: %.1f m/s is over a storm's limit of %d m/s; check the unit, or add "
                     "--ignore-above %d",
                     stretch->peak->line, peak, STORM_MAX_SPEED, STORM_MAX_SPEED);
}
