// A sweep's table, and whether it bears out what the game's balance is meant to be. As Markdown.
#pragma once

#include "balance/sweep.h"

typedef struct Sweep {
    Matchup *matchups; // Yard by yard, each with the same storms in the same order.
    int yard_count;
    int storm_count;
    float least_forgiveness; // Of the gentlest storm, over the yards.
    Showing carabiners;      // Their best against the southerly buster, over the yards.
} Sweep;

void report_heading(Buffer *out);
void report_entry(const Matchup *matchup, const Entry *entry, Buffer *out);

// Returns how many of the claims fail.
int report_claims(const Sweep *sweep, Buffer *out);
