// A sweep's table, and whether it bears out what the game's balance is meant to be. As Markdown.
#pragma once

#include "balance/sweep.h"

void report_heading(Buffer *out);
void report_entry(const Matchup *matchup, const Entry *entry, Buffer *out);

// Returns how many of the claims fail.
int report_claims(const Sweep *sweep, Buffer *out);
