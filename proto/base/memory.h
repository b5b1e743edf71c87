// Every size is bounded before it is allocated, so running out of memory is fatal, not an Error.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Zeroed. Release all of these with free().
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_alloc_aligned(size_t alignment, size_t size) __attribute__((returns_nonnull));

void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

// Returns the array, moved if need be, with room for one more than its `count` items.
void *memory_grow(void *items, int count, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));
