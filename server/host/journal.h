// A session's recording, on its way to the store.
#pragma once

#include "host/record.h"
#include "store/store.h"

struct Session;
struct Terms;

// A crash loses at most this much, plus the store's own delay.
enum {
    JOURNAL_SAVE_EVERY_TICKS = 36
};

typedef struct Journal {
    int64_t created_s;
    int sequence;
    Buffer records;                                // Not yet submitted.
    uint32_t hashes[1 + JOURNAL_SAVE_EVERY_TICKS]; // The first one's tick, and then the hashes.
    int hash_count;
} Journal;

void journal_add_input(Journal *journal, int tick, const Input *input);

// After each tick. True when it is time to save.
bool journal_add_hash(Journal *journal, const Match *match);

// Submits what has been recorded, with the state to resume from or, at the end, the result.
void journal_save(struct Session *session, const Buffer *result);

// For a session that never met its storm.
void journal_discard(struct Session *session);

// The part of a session that is stored beside its match's checkpoint.
void journal_archive_session(struct Session *session, Archive *archive);
void journal_archive_terms(struct Terms *terms, Archive *archive);
