// A match's recording: a chain of chunks, each pointing to the one before.
#pragma once

#include "store/sqlite/database.h"

typedef struct Recording {
    int64_t last_chunk; // 0 while there is none.
    int64_t size_bytes;
} Recording;

void recording_append(Database *database, Recording *recording, const Buffer *records);
void recording_read(Database *database, Recording recording, Buffer *out);
void recording_delete(Database *database, int64_t last_chunk);
