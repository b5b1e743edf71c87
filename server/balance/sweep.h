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

typedef struct Sweep {
    Matchup *matchups; // Yard by yard, each with the same storms in the same order.
    int yard_count;
    int storm_count;
    float least_forgiveness; // Of the gentlest storm, over the yards.
    Showing carabiners;      // Their best against the southerly buster, over the yards.
} Sweep;

typedef struct SweepPlan {
    const Storm *const *storms; // Gentlest first.
    int storm_count;
    int seeds;
    bool with_claims; // Also play the extra matches that the claims need.
    // Is given each matchup as it is finished.
    void (*visit)(const Matchup *matchup, const void *context);
    const void *context;
} SweepPlan;

// `sweep` starts zeroed. Free its `matchups`.
void sweep_add_yard(Sweep *sweep, const SweepPlan *plan, const Yard *yard, Table *table);
