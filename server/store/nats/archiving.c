#include "store/nats/archiving.h"

#include <limits.h>
#include <string.h>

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
