// Saves or restores state through one list of fields, so that the two cannot drift apart.
//
// Each function takes the present value and returns the one to keep: `x = archive_float(a, x)`.
// Values are little-endian, whatever the machine. A restored value is always within its range.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

typedef struct Archive {
    Buffer *saved; // NULL when restoring.
    const uint8_t *next;
    size_t remaining;
    bool damaged;
} Archive;

Archive archive_saving(Buffer *out);
Archive archive_restoring(const void *bytes, size_t size);

static inline bool archive_is_restoring(const Archive *archive) {
    return !archive->saved;
}

void archive_bytes(Archive *archive, void *bytes, size_t size);
uint64_t archive_u64(Archive *archive, uint64_t value);
int archive_int(Archive *archive, int value, int min, int max);
int archive_any_int(Archive *archive, int value);
int archive_count(Archive *archive, int value); // Of ticks or deeds: not negative, and not huge.
bool archive_bool(Archive *archive, bool value);
float archive_float(Archive *archive, float value);
void archive_floats(Archive *archive, float *values, int count);
void archive_text(Archive *archive, char *text, size_t capacity);
void archive_buffer(Archive *archive, Buffer *buffer); // Restoring appends to the buffer.
