#include "store/sqlite/folder.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PRIVATE_FILE = S_IRUSR | S_IWUSR
};

void folder_plain_path(const char *path, Buffer *out) {
    buffer_printf(out, "%s%s", path[0] == '/' || path[0] == '.' ? "" : "./", path);
}

void folder_database_path(const char *folder, Buffer *out) {
    folder_plain_path(folder, out);
    buffer_printf(out, "/hardyards.db");
}

bool folder_sync_name(const char *path) {
    char *copy = memory_copy_text(path);
    int parent = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (parent < 0) {
        return false;
    }
    bool synced = fsync(parent) == 0;
    close(parent);
    return synced;
}

// With any parents that are missing.
static bool make_folder(const char *folder) {
    char *path = memory_copy_text(folder);
    bool made = true;
    for (size_t end = 1; made && folder[end - 1]; end++) {
        if (folder[end] == '/' || folder[end] == '\0') {
            path[end] = '\0';
            made = mkdir(path, S_IRWXU) == 0 ? folder_sync_name(path) : errno == EEXIST;
            path[end] = folder[end];
        }
    }
    free(path);
    return made;
}

// SQLite would make it readable by all.
static bool make_database_file(const char *folder) {
    Buffer path = {0};
    folder_database_path(folder, &path);
    int file = open(buffer_text(&path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_FILE);
    bool made =
        file >= 0 ? close(file) == 0 && folder_sync_name(buffer_text(&path)) : errno == EEXIST;
    buffer_free(&path);
    return made;
}

int folder_claim(const char *folder, Error *error) {
    int claim = make_folder(folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (claim >= 0 && flock(claim, LOCK_EX | LOCK_NB) == 0 && make_database_file(folder)) {
        return claim;
    }
    if (errno == EWOULDBLOCK) {
        error_set(error, "in_use",
                  "%s: another server is using this data folder; stop it, or use another folder",
                  folder);
    } else {
        error_set(error, "unwritable", "%s: cannot be used as the data folder: %s", folder,
                  strerror(errno));
    }
    if (claim >= 0) {
        close(claim);
    }
    return -1;
}

void folder_make_private(const char *database_path) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        Buffer path = {0};
        buffer_printf(&path, "%s%s", database_path, suffixes[i]);
        // The file may be absent, or on a volume that has no modes.
        (void)chmod(buffer_text(&path), PRIVATE_FILE);
        buffer_free(&path);
    }
}
