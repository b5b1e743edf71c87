#include "sim/archive.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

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

void archive_vec2(Archive *archive, Vec2 *value) {
    value->x = archive_float(archive, value->x);
    value->z = archive_float(archive, value->z);
}

void archive_vec3(Archive *archive, Vec3 *value) {
    value->x = archive_float(archive, value->x);
    value->y = archive_float(archive, value->y);
    value->z = archive_float(archive, value->z);
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}
