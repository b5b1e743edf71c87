#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_display_name(const char *path) {
    return is_standard_stream(path) ? "standard input" : path;
}

static bool read_stream(FILE *stream, size_t max_bytes, Buffer *out, Error *error) {
    uint8_t chunk[16384];
    size_t total = 0;
    while (!feof(stream)) {
        size_t size = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream)) {
            return error_set(error, "unreadable", "%s", strerror(errno));
        }
        total += size;
        if (total > max_bytes) {
            return error_set(error, "too_large", "is larger than the limit of %zu KiB",
                             max_bytes / 1024);
        }
        buffer_append(out, chunk, size);
    }
    return true;
}

bool file_read(const char *path, size_t max_bytes, Buffer *out, Error *error) {
    FILE *stream = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!stream) {
        return error_set(error, "unreadable", "%s: %s", path, strerror(errno));
    }
    bool complete = read_stream(stream, max_bytes, out, error);
    if (stream != stdin) {
        fclose(stream);
    }
    return complete || error_prefix(error, file_display_name(path));
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    FILE *stream = is_standard_stream(path) ? stdout : fopen(path, "wb");
    bool written = stream && (size == 0 || fwrite(bytes, 1, size, stream) == size);
    if (stream && (stream == stdout ? fflush(stream) : fclose(stream)) != 0) {
        written = false;
    }
    return written || error_set(error, "unwritable", "%s: %s",
                                stream == stdout ? "standard output" : path, strerror(errno));
}
