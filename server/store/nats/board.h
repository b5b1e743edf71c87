// The leaderboards: a sorted copy in memory, brought up to date before each query.
#pragma once

#include "store/nats/vault.h"

typedef struct Board Board;

Board *board_create(const Vault *vault);
void board_destroy(Board *board);

// Reads a few entries ahead of any query. True if there are more.
bool board_warm(Board *board);

bool board_query(Board *board, const BoardQuery *query, MatchFacts *entries, int *count,
                 Error *error);
