// UTF-8 text that came from outside.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool text_is_utf8(const void *bytes, size_t size);

// True for valid UTF-8 that cannot steer a terminal or reorder the text around it.
bool text_is_printable(const char *text);

// Overwrites whatever text_is_printable objects to with '?'.
void text_make_printable(char *text);

// Copies as many whole characters as fit, and always ends the copy with a NUL.
void text_copy(char *destination, size_t capacity, const char *source);

// The index of `name` in `names`, or -1.
int text_find(const char *const *names, int count, const char *name);

// strcmp, in the form that qsort, bsearch and tsearch take.
int text_compare(const void *a, const void *b);

// Reads decimal digits. False for anything else, or for a number beyond 64 bits.
bool text_to_number(const char *text, uint64_t *number);
