// What the tests of the SQLite back end know beyond subject.h. They run in a folder of their own.
#pragma once

#include "store/sqlite_store.h"
#include "subject.h"

#define FOLDER "data"
#define DATABASE FOLDER "/hardyards.db"

void limit_file_size(uint64_t max_bytes);

// Runs SQL on the database, as another program would.
void run_sql(const char *sql);

// The names of the files in a folder, in order, each followed by a space.
const char *list_folder(const char *folder);
