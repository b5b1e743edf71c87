// How each storm plays in each yard, over the rigs that a thoughtful crew might try.
#pragma once

#include "balance/layouts.h"
#include "balance/play.h"

enum {
    SWEEP_CREW = 2,
    SWEEP_TENSIONS = 2,
    SWEEP_MAX_ENTRIES = LAYOUT_SHORTLIST * CLOTH_COUNT * SWEEP_TENSIONS
};

// Means over the seeds.
typedef struct Showing {
    float garden;
    float score;
    float failures;
    float won; // The share of seeds.
} Showing;

typedef struct Entry {
    Layout layout;
    Showing crewed; // By SWEEP_CREW bots.
} Entry;

typedef struct Matchup {
    const Storm *storm;
    const Yard *yard;
    Entry entries[SWEEP_MAX_ENTRIES]; // Best score first.
    int count;
    Showing best_alone; // The first entry, with no crew.
} Matchup;

void sweep_matchup(Table *table, const Layouts *layouts, int seeds, Matchup *matchup);

// The best that any of the matchup's sails does on four carabiners, with no crew.
Showing sweep_carabiners(Table *table, const Matchup *matchup, int seeds);

// The share that win, with no crew, of rigs drawn at random from all that cover the bed.
float sweep_forgiveness(Table *table, const Layouts *layouts, const Storm *storm, const Yard *yard,
                        int rigs);
