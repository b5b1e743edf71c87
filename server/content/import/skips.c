#include "content/import/skips.h"

#include "base/text.h"

static const char *const reason_texts[SKIP_REASON_COUNT] = {
    [SKIP_WIDTH] = "the wrong number of columns",
    [SKIP_TIME] = "no readable date and time",
    [SKIP_VALUE] = "an unreadable or impossible value",
    [SKIP_NO_WIND] = "no wind speed",
    [SKIP_TOO_FAST] = "wind over --ignore-above",
    [SKIP_REPEATED_TIME] = "the same time as a row that is at least as windy",
    [SKIP_RAIN] = "an unreadable or impossible value",
};

void skips_add(Skips *skips, SkipReason reason, int line, const char *example) {
    SkipTally *tally = &skips->tallies[reason];
    if (tally->count++ == 0) {
        text_copy(tally->example, sizeof tally->example, example);
    }
    if (tally->run_count > 0 && tally->runs[tally->run_count - 1][1] == line - 1) {
        tally->runs[tally->run_count - 1][1] = line;
    } else if (tally->run_count < SKIP_MAX_RUNS) {
        tally->runs[tally->run_count][0] = line;
        tally->runs[tally->run_count++][1] = line;
    } else {
        tally->unlisted++;
    }
}

void skips_describe(const Skips *skips, SkipReason reason, Buffer *out) {
    const SkipTally *tally = &skips->tallies[reason];
    const char *plural = tally->count == 1 ? "" : "s";
    buffer_printf(out, "%d row%s with %s: line%s ", tally->count, plural, reason_texts[reason],
                  plural);
    for (int i = 0; i < tally->run_count; i++) {
        const int *run = tally->runs[i];
        buffer_printf(out, run[0] == run[1] ? "%s%d" : "%s%d-%d", i ? ", " : "", run[0], run[1]);
    }
    if (tally->unlisted > 0) {
        buffer_printf(out, " and %d more", tally->unlisted);
    }
    if (tally->example[0]) {
        buffer_printf(out, " (%s)", tally->example);
    }
}

void skips_report(const Skips *skips, const ImportOptions *options) {
    for (int reason = 0; reason < SKIP_REASON_COUNT; reason++) {
        if (skips->tallies[reason].count > 0) {
            Buffer text = {0};
            skips_describe(skips, reason, &text);
            import_warn(options, "skipped %s%s", reason == SKIP_RAIN ? "the rain of " : "",
                        buffer_text(&text));
            buffer_free(&text);
        }
    }
}
