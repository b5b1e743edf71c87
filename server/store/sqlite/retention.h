// Removes what the store does not promise to keep.
#pragma once

#include "store/sqlite/database.h"
#include "store/store.h"

typedef struct Retention {
    uint64_t max_bytes;     // 0 for no cap.
    int recordings_removed; // For the cap, and not yet reported.
    bool reported_over_cap;
    bool reported_failure;
} Retention;

// One short transaction. True if there is more to do.
bool retention_step(Retention *retention, Database *database, int64_t now_s);

// The size of the database file, once its log is folded in.
uint64_t retention_file_bytes(Database *database);
