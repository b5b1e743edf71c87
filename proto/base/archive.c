#include "base/archive.h"

#include <limits.h>
#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "archives copy numbers as they are");

enum {
    LARGEST_COUNT = 1 << 24
};
static const float largest_float = 1e9f;

Archive archive_saving(Buffer *out) {
    return (Archive){.saved = out};
}

Archive archive_restoring(const void *bytes, size_t size) {
    return (Archive){.next = bytes, .remaining = size};
}

void archive_bytes(Archive *archive, void *bytes, size_t size) {
    if (archive->saved) {
        buffer_append(archive->saved, bytes, size);
    } else if (size > archive->remaining) {
        archive->damaged = true;
        memset(bytes, 0, size);
    } else if (size > 0) {
        memcpy(bytes, archive->next, size);
        archive->next += size;
        archive->remaining -= size;
    }
}

uint64_t archive_u64(Archive *archive, uint64_t value) {
    archive_bytes(archive, &value, sizeof value);
    return value;
}

int archive_int(Archive *archive, int value, int min, int max) {
    int32_t stored = value;
    archive_bytes(archive, &stored, sizeof stored);
    if (archive_is_restoring(archive) && (stored < min || stored > max)) {
        archive->damaged = true;
        return min;
    }
    return stored;
}

int archive_any_int(Archive *archive, int value) {
    return archive_int(archive, value, INT_MIN, INT_MAX);
}

int archive_count(Archive *archive, int value) {
    return archive_int(archive, value, 0, LARGEST_COUNT);
}

bool archive_bool(Archive *archive, bool value) {
    return archive_int(archive, value, 0, 1);
}

float archive_float(Archive *archive, float value) {
    archive_floats(archive, &value, 1);
    return value;
}

void archive_floats(Archive *archive, float *values, int count) {
    archive_bytes(archive, values, (size_t)count * sizeof *values);
    for (int i = 0; archive_is_restoring(archive) && i < count; i++) {
        if (!(fabsf(values[i]) <= largest_float)) {
            archive->damaged = true;
            values[i] = 0;
        }
    }
}

void archive_buffer(Archive *archive, Buffer *buffer) {
    if (!archive_is_restoring(archive)) {
        archive_int(archive, (int)buffer->size, 0, INT_MAX);
        archive_bytes(archive, buffer->data, buffer->size);
        return;
    }
    int size = archive_int(archive, 0, 0, INT_MAX);
    archive->damaged |= (size_t)size > archive->remaining;
    if (!archive->damaged && size > 0) {
        archive_bytes(archive, buffer_extend(buffer, size), size);
    }
}

void archive_text(Archive *archive, char *text, size_t capacity) {
    int length = archive_is_restoring(archive) ? 0 : (int)strlen(text);
    length = archive_int(archive, length, 0, (int)capacity - 1);
    archive_bytes(archive, text, length);
    if (archive_is_restoring(archive)) {
        text[length] = 0;
    }
}
