// The data folder, and the files in it.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Appends `path` in a form that SQLite cannot take for a URI or a special name.
void folder_plain_path(const char *path, Buffer *out);

void folder_database_path(const char *folder, Buffer *out);

// Makes the folder and an empty database file if they are missing. Returns a descriptor that
// keeps other servers out until it is closed, or -1.
int folder_claim(const char *folder, Error *error);

// Makes the database's files readable by their owner alone.
void folder_make_private(const char *database_path);

// Makes the name `path` survive a loss of power. Sets errno on failure.
bool folder_sync_name(const char *path);
