// Archives of things whose length varies, for what is kept in NATS or sent through it.
#pragma once

#include "sim/archive.h"

// Restoring appends to the buffer.
void archive_buffer(Archive *archive, Buffer *buffer);
void archive_text(Archive *archive, char *text, size_t capacity);
