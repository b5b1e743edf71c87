#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *or_abort(void *memory) {
    if (!memory) {
        abort();
    }
    return memory;
}

void *memory_alloc(size_t count, size_t size) {
    return or_abort(calloc(count ? count : 1, size));
}

void *memory_alloc_aligned(size_t alignment, size_t size) {
    size_t rounded = (size + alignment - 1) / alignment * alignment;
    return memset(or_abort(aligned_alloc(alignment, rounded)), 0, rounded);
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return or_abort(reallocarray(memory, count ? count : 1, size));
}

char *memory_copy_text(const char *text) {
    return or_abort(strdup(text));
}

void *memory_grow(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 4;
    return memory_resize(items, *capacity, item_size);
}
