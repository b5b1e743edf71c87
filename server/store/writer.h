// The thread that makes updates durable in groups, and holds them while that fails.
#pragma once

#include "store/store.h"

enum {
    WRITER_COMMIT_DELAY_MS = 200, // How long an update waits for others to share its commit.
    WRITER_RETRY_MS = 500,
    WRITER_FLUSH_TIMEOUT_MS = 10000,
    WRITER_TIDY_INTERVAL_MS = 60000,
    WRITER_TIDY_PAUSE_MS = 10,
    WRITER_MAX_BATCH_BYTES = 4 << 20,
    WRITER_MAX_HELD_BYTES = 128 << 20, // About 70 s of 100 matches. Later updates are given up.
};

typedef struct HeldUpdate {
    StoreUpdate update;
    bool accepted; // Set by `commit`: false if it was out of sequence.
    uint64_t submitted_ms;
    struct HeldUpdate *next;
} HeldUpdate;

// Both are called on the writer's thread.
typedef struct WriterTarget {
    // Makes all of the list durable, or none of it.
    bool (*commit)(void *context, HeldUpdate *batch, Error *error);
    // One small step of housekeeping. True if there is more to do.
    bool (*tidy)(void *context);
    void *context;
} WriterTarget;

typedef struct Writer Writer;

Writer *writer_start(const WriterTarget *target, Error *error);

// These keep the contracts in store.h. The health's size is left to the caller.
void writer_submit(Writer *writer, StoreUpdate *update);
bool writer_flush(Writer *writer, Error *error);
StoreHealth writer_health(Writer *writer);
void writer_close(Writer *writer);
