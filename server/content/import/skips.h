// Gathers the rows that an import leaves out, to report each reason once.
#pragma once

#include "base/buffer.h"
#include "content/import/options.h"

typedef enum SkipReason {
    SKIP_WIDTH,
    SKIP_TIME,
    SKIP_VALUE,
    SKIP_NO_WIND,
    SKIP_TOO_FAST,
    SKIP_REPEATED_TIME,
    SKIP_RAIN, // Only the rain is left out.
    SKIP_REASON_COUNT
} SkipReason;

enum {
    SKIP_MAX_RUNS = 12,
    SKIP_EXAMPLE_BYTES = 160
};

typedef struct SkipTally {
    int count;
    int runs[SKIP_MAX_RUNS][2]; // First and last lines.
    int run_count;
    int unlisted;
    char example[SKIP_EXAMPLE_BYTES];
} SkipTally;

typedef struct Skips {
    SkipTally tallies[SKIP_REASON_COUNT];
} Skips;

// `example` says what was wrong with this row, or is "". The first is kept.
void skips_add(Skips *skips, SkipReason reason, int line, const char *example);

// Such as "2 rows with no wind speed: lines 4-5".
void skips_describe(const Skips *skips, SkipReason reason, Buffer *out);
void skips_report(const Skips *skips, const ImportOptions *options);
