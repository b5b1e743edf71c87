#include "content/import/compress.h"

#include "base/memory.h"
#include "sim/maths.h"
#include "sim/weather.h"

enum {
    CREST_POINTS = 3,
    BUCKET_COUNT = CURVE_MAX_POINTS - CREST_POINTS
};

static const float gust_gap[2] = {4, 8};
static const float usual_gust_factor = 1.3f; // For rows that give no gust.
static const float crest_drop = 0.2f;        // How far below the peak every other gust stays.
static const float default_bearing = 180;

// The rows that fall in one slice of the storm, summed.
typedef struct Bucket {
    int rows, speeds, rains;
    double time, speed, rain;
    Vec2 direction;
    float gust;
    bool thunder;
} Bucket;

static float round_to(double value, double steps_per_unit) {
    return (float)(round(value * steps_per_unit) / steps_per_unit);
}

static void curve_add(Curve *curve, float time, float value) {
    int count = curve->count;
    if (count == 0 || time > curve->times[count - 1]) {
        curve->times[count] = time;
        curve->values[curve->count++] = value;
    }
}

// A point between two of the same value adds nothing.
static void curve_simplify(Curve *curve) {
    Curve simple = {0};
    for (int i = 0; i < curve->count; i++) {
        float value = curve->values[i];
        if ((i > 0 && curve->values[i - 1] != value) ||
            (i + 1 < curve->count && curve->values[i + 1] != value)) {
            curve_add(&simple, curve->times[i], value);
        }
    }
    *curve = simple.count ? simple : (Curve){.count = 1, .values = {curve->values[0]}};
}

static double storm_time(Stretch stretch, const Observation *row, float seconds) {
    return seconds * (double)(row->time - stretch.first->time) /
           (double)(stretch.last->time - stretch.first->time);
}

static void bucket_add(Bucket *bucket, const Observation *row, double time) {
    bucket->rows++;
    bucket->time += time;
    if (!isnan(row->speed)) {
        bucket->speeds++;
        bucket->speed += row->speed;
    }
    // A vane in a calm means nothing.
    if (!isnan(row->bearing) && observation_strongest(row) > 0) {
        bucket->direction = vec2_add_scaled(bucket->direction, bearing_direction(row->bearing),
                                            fmaxf(row->speed, 0.1f));
    }
    float rain = fmaxf(row->rain, row->reported_rain);
    if (!isnan(rain)) {
        bucket->rains++;
        bucket->rain += rain;
    }
    bucket->gust = fmaxf(bucket->gust, isnan(row->gust) ? row->speed * usual_gust_factor
                                                        : observation_strongest(row));
    bucket->thunder |= row->thunder;
}

// Drizzle of 0.5 mm an hour is about 0.2, and a downpour of 15 is 1.
static double rain_level(double millimetres_an_hour) {
    return fmin(1, 0.29 * maths_log(1 + 2 * millimetres_an_hour));
}

static void add_points(const Bucket *bucket, Storm *storm, Curve *gusts) {
    float time = round_to(bucket->time / bucket->rows, 10);
    if (bucket->speeds > 0) {
        curve_add(&storm->speed, time, round_to(bucket->speed / bucket->speeds, 100));
    }
    if (vec2_length(bucket->direction) > 0) {
        double degrees = maths_atan2(-bucket->direction.x, bucket->direction.z) * (180 / PI);
        curve_add(&storm->bearing, time, round_to(fmod(round(degrees * 10) + 3600, 3600) / 10, 10));
    }
    if (bucket->rains > 0) {
        curve_add(&storm->rain, time, round_to(rain_level(bucket->rain / bucket->rains), 100));
    }
    curve_add(&storm->lightning, time, bucket->thunder ? 8 : 0);
    curve_add(gusts, time, bucket->gust);
}

static void add_strength(Storm *storm, float time, float gust) {
    curve_add(&storm->gust_strength, time,
              round_to(fmaxf(0, gust - curve_at(&storm->speed, time)), 100));
}

// Gusts land at seeded times, so the peak is held as a crest one gap wide. Whatever the seed, a
// gust lands on it, and that is the one to which the simulation gives full strength.
static void shape_gusts(const Curve *gusts, float peak_time, float peak, Storm *storm) {
    float half = gust_gap[1] / 2;
    float middle = maths_clamp(peak_time, half, storm->seconds - half);
    Curve crest = {0};
    for (int side = -1; side <= 1; side++) {
        curve_add(&crest, round_to(middle + (float)side * half, 10),
                  side ? peak - crest_drop : peak);
    }
    int next = 0;
    for (int i = 0; i <= gusts->count; i++) {
        float time = i < gusts->count ? gusts->times[i] : INFINITY;
        for (; next < crest.count && crest.times[next] <= time; next++) {
            add_strength(storm, crest.times[next], crest.values[next]);
        }
        if (i < gusts->count) {
            bool on_crest = next > 0 && next < crest.count;
            add_strength(storm, time,
                         on_crest ? curve_at(&crest, time)
                                  : fminf(gusts->values[i], peak - crest_drop));
        }
    }
}

// The sun bears down at first, and gives way to the rain or the height of the wind.
static void shape_heat(Storm *storm) {
    const float strengths[] = {0.9f, 0.9f, 0.5f, 0};
    for (int i = 0; i < COUNT_OF(strengths); i++) {
        float time = round_to(storm->seconds * 0.15 * i, 10);
        curve_add(&storm->heat, time,
                  round_to(strengths[i] * (1 - curve_at(&storm->rain, time)), 100));
    }
}

// A ball early on, and something heavier for each step up in the wind, around its peak.
static void plan_debris(float peak_time, float peak, Storm *storm) {
    const struct {
        float least_peak, delay;
        DebrisKind kind;
    } pieces[] = {{14, -10, DEBRIS_TUB}, {20, 2, DEBRIS_BIN}, {28, 12, DEBRIS_BRANCH}};
    float earliest = roundf(storm->seconds * 0.12f);
    storm->debris[storm->debris_count++] = (TimedDebris){earliest, DEBRIS_BALL};
    for (int i = 0; i < COUNT_OF(pieces) && peak >= pieces[i].least_peak; i++) {
        float time = maths_clamp(peak_time + pieces[i].delay, earliest, storm->seconds * 0.9f);
        storm->debris[storm->debris_count++] = (TimedDebris){roundf(time), pieces[i].kind};
    }
}

void compress_stretch(Stretch stretch, Storm *storm) {
    Bucket buckets[BUCKET_COUNT] = {0};
    for (const Observation *row = stretch.first; row <= stretch.last; row++) {
        double time = storm_time(stretch, row, storm->seconds);
        bucket_add(&buckets[lround(time / storm->seconds * (BUCKET_COUNT - 1))], row, time);
    }
    Curve gusts = {0};
    for (int i = 0; i < BUCKET_COUNT; i++) {
        if (buckets[i].rows > 0) {
            add_points(&buckets[i], storm, &gusts);
        }
    }
    if (storm->bearing.count == 0) {
        curve_add(&storm->bearing, 0, default_bearing);
    }
    // Leaves room for rounding under the limit.
    float peak = fminf(observation_strongest(stretch.peak), STORM_MAX_SPEED - 0.02f);
    float peak_time = (float)storm_time(stretch, stretch.peak, storm->seconds);
    shape_gusts(&gusts, peak_time, peak, storm);
    shape_heat(storm);
    plan_debris(peak_time, peak, storm);
    curve_simplify(&storm->bearing);
    curve_simplify(&storm->rain);
    curve_simplify(&storm->lightning);
    storm->gust_gap[0] = gust_gap[0];
    storm->gust_gap[1] = gust_gap[1];
    storm->downdraft = 0.25f;
    // Low, because the record's gusts already include its turbulence.
    storm->turbulence = 0.08f;
}
