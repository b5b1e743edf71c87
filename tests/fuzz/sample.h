// A small match for fuzzers to work on.
#pragma once

#include "game/match.h"

// A short, busy storm over the backyard. The first call reads the files.
const MatchSetup *sample_setup(void);

// With a person in seat 0, who leads, and two bots, as `phase` begins.
Match *sample_create(Phase phase);

// With nothing in it yet, for a checkpoint.
Match *sample_create_blank(void);

// One tick, and all that a session would send of it.
void sample_step(Match *match);
