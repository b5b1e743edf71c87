// Plays many matches with no network, across lanes and threads.
#pragma once

#include "game/match.h"

typedef struct Game {
    const Storm *storm;
    const Yard *yard;
    Rig rig; // In ring order.
    uint64_t seed;
    int bots;

    // Filled in by games_play.
    float garden;
    int score;
    int failures;
    float peak_loads[SAIL_CORNERS];
} Game;

typedef struct Table {
    const Kernel *kernel;
    int threads;
    long games_played;
} Table;

void games_play(Table *table, Game *games, int count);
