#include "store/sqlite/recording.h"

#include <string.h>

enum {
    MAX_RECORDING_BYTES = 1 << 30 // Far past any real one, so a larger size means damage.
};

void recording_append(Database *database, Recording *recording, const Buffer *records) {
    if (records->size == 0) {
        return;
    }
    sqlite3_stmt *insert =
        database_statement(database, "INSERT INTO chunks (previous, records) VALUES (?, ?)");
    sqlite3_bind_int64(insert, 1, recording->last_chunk);
    statement_bind_bytes(insert, 2, records->data, records->size);
    database_step(database, insert);
    recording->last_chunk = sqlite3_last_insert_rowid(database->connection);
    recording->size_bytes += (int64_t)records->size;
}

void recording_read(Database *database, Recording recording, Buffer *out) {
    if (recording.size_bytes < 0 || recording.size_bytes > MAX_RECORDING_BYTES) {
        database_fail_damaged(database, "a recording has an impossible size");
        return;
    }
    size_t unread = (size_t)recording.size_bytes;
    uint8_t *bytes = buffer_extend(out, unread);
    int64_t chunk = recording.last_chunk;
    while (chunk != 0) {
        sqlite3_stmt *query =
            database_statement(database, "SELECT previous, records FROM chunks WHERE number = ?");
        sqlite3_bind_int64(query, 1, chunk);
        if (!database_step(database, query)) {
            break;
        }
        const void *records = sqlite3_column_blob(query, 1);
        size_t size = (size_t)sqlite3_column_bytes(query, 1);
        if (size == 0 || size > unread) {
            break;
        }
        unread -= size;
        memcpy(bytes + unread, records, size);
        chunk = sqlite3_column_int64(query, 0);
    }
    if (chunk != 0 || unread != 0) {
        database_fail_damaged(database, "part of a recording is missing");
    }
}

void recording_delete(Database *database, int64_t last_chunk) {
    sqlite3_stmt *removal = database_statement(
        database, "WITH RECURSIVE chain (number) AS"
                  " (SELECT ? UNION SELECT previous FROM chunks JOIN chain USING (number))"
                  " DELETE FROM chunks WHERE number IN chain");
    sqlite3_bind_int64(removal, 1, last_chunk);
    database_step(database, removal);
}
