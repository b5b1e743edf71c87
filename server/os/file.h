// Whole files. An Error names the path.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Appends the file to `out`. The path "-" is standard input.
bool file_read(const char *path, size_t max_bytes, Buffer *out, Error *error);

// The path "-" is standard output.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);

// How messages refer to `path`.
const char *file_display_name(const char *path);
