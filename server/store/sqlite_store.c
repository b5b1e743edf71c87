// Joins the writer's thread to two connections: one that writes, and one for every reader.
#include "store/sqlite_store.h"

#include "base/memory.h"
#include "store/backend.h"
#include "store/sqlite/changes.h"
#include "store/sqlite/folder.h"
#include "store/sqlite/queries.h"
#include "store/sqlite/retention.h"
#include "store/sqlite/schema.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct SharedDatabase {
    pthread_mutex_t lock;
    Database database;
} SharedDatabase;

typedef struct SqliteStore {
    Store base;
    int folder_claim;
    SharedDatabase writing, reading;
    Writer *writer;
    Retention retention;
    _Atomic uint64_t size_bytes;
} SqliteStore;

static SqliteStore *self(Store *store) {
    return (SqliteStore *)store;
}

static Database *borrow(SharedDatabase *shared) {
    pthread_mutex_lock(&shared->lock);
    return &shared->database;
}

// Passes `outcome` through.
static bool give_back(SharedDatabase *shared, bool outcome) {
    pthread_mutex_unlock(&shared->lock);
    return outcome;
}

static void measure(SqliteStore *store, Database *database) {
    uint64_t size_bytes = retention_file_bytes(database);
    Error error;
    if (database_end(database, &error)) {
        store->size_bytes = size_bytes;
    }
}

static bool commit(void *context, HeldUpdate *batch, Error *error) {
    SqliteStore *store = context;
    Database *database = borrow(&store->writing);
    bool committed = changes_commit(database, batch, error);
    measure(store, database);
    return give_back(&store->writing, committed);
}

static bool tidy(void *context) {
    SqliteStore *store = context;
    Database *database = borrow(&store->writing);
    bool more = retention_step(&store->retention, database, time(NULL));
    measure(store, database);
    return give_back(&store->writing, more);
}

static void submit(Store *store, StoreUpdate *update) {
    writer_submit(self(store)->writer, update);
}

static bool flush(Store *store, Error *error) {
    return writer_flush(self(store)->writer, error);
}

static StoreHealth health(Store *store) {
    StoreHealth current = writer_health(self(store)->writer);
    current.size_bytes = self(store)->size_bytes;
    return current;
}

static bool read_match(Store *store, const char *id, bool with_records, StoredMatch *match,
                       Error *error) {
    SharedDatabase *reading = &self(store)->reading;
    return give_back(reading, queries_match(borrow(reading), id, with_records, match, error));
}

// `visit` runs with no lock held, so it may use the store. One unreadable match stops no other.
static bool each_live(Store *store, void (*visit)(const StoredMatch *match, void *context),
                      void *context, Error *error) {
    SharedDatabase *reading = &self(store)->reading;
    Buffer ids = {0};
    bool complete = give_back(reading, queries_live_ids(borrow(reading), &ids, error));
    for (size_t at = 0; at < ids.size; at += STORE_ID_BYTES) {
        StoredMatch match = {0};
        Error failure = {0};
        if (!read_match(store, (const char *)ids.data + at, true, &match, &failure)) {
            if (!error_is(&failure, "not_found")) {
                *error = failure;
                complete = false;
            }
        } else if (!match.facts.finished) {
            visit(&match, context);
        }
        stored_match_free(&match);
    }
    buffer_free(&ids);
    return complete;
}

static bool leaderboard(Store *store, const BoardQuery *query, MatchFacts *entries, int *count,
                        Error *error) {
    SharedDatabase *reading = &self(store)->reading;
    return give_back(reading, queries_leaderboard(borrow(reading), query, entries, count, error));
}

static bool unlist(Store *store, const char *id, Error *error) {
    SharedDatabase *writing = &self(store)->writing;
    return give_back(writing, changes_unlist(borrow(writing), id, error));
}

static bool get_value(Store *store, const char *name, Buffer *value, Error *error) {
    SharedDatabase *reading = &self(store)->reading;
    return give_back(reading, queries_value(borrow(reading), name, value, error));
}

static bool set_value(Store *store, const char *name, const void *value, size_t size,
                      Error *error) {
    SharedDatabase *writing = &self(store)->writing;
    return give_back(writing, changes_set_value(borrow(writing), name, value, size, error));
}

static void close_store(Store *base) {
    SqliteStore *store = self(base);
    if (store->writer) {
        writer_close(store->writer);
    }
    database_close(&store->reading.database);
    database_close(&store->writing.database);
    pthread_mutex_destroy(&store->reading.lock);
    pthread_mutex_destroy(&store->writing.lock);
    close(store->folder_claim);
    free(store);
}

static const StoreOperations operations = {
    .submit = submit,
    .flush = flush,
    .health = health,
    .each_live = each_live,
    .read = read_match,
    .leaderboard = leaderboard,
    .unlist = unlist,
    .get_value = get_value,
    .set_value = set_value,
    .close = close_store,
};

static bool connect_to(SqliteStore *store, const char *path, Error *error) {
    Database *writing = &store->writing.database;
    if (!schema_open(writing, path, error)) {
        return false;
    }
    folder_make_private(path);
    if (!schema_upgrade(writing, error)) {
        return false;
    }
    measure(store, writing);
    return database_open(&store->reading.database, path, error);
}

static bool check_exists(const char *folder, Error *error) {
    Buffer path = {0};
    folder_database_path(folder, &path);
    bool exists = access(buffer_text(&path), F_OK) == 0 ||
                  error_set(error, "unreadable", "%s: %s", buffer_text(&path), strerror(errno));
    buffer_free(&path);
    return exists;
}

Store *sqlite_store_open(const SqliteStoreConfig *config, Error *error) {
    if (config->must_exist && !check_exists(config->folder, error)) {
        return NULL;
    }
    int claim = folder_claim(config->folder, error);
    if (claim < 0) {
        return NULL;
    }
    SqliteStore *store = memory_alloc(1, sizeof *store);
    store->base.operations = &operations;
    store->folder_claim = claim;
    store->retention.max_bytes = config->max_bytes;
    pthread_mutex_init(&store->writing.lock, NULL);
    pthread_mutex_init(&store->reading.lock, NULL);

    Buffer path = {0};
    folder_database_path(config->folder, &path);
    if (connect_to(store, buffer_text(&path), error)) {
        store->writer = writer_start(&(WriterTarget){commit, tidy, store}, error);
    } else {
        error_prefix(error, buffer_text(&path));
    }
    buffer_free(&path);
    if (!store->writer) {
        close_store(&store->base);
        return NULL;
    }
    return &store->base;
}

bool sqlite_store_list(Store *store, Buffer *ids, Buffer *value_names, Error *error) {
    SharedDatabase *reading = &self(store)->reading;
    return give_back(reading, queries_everything(borrow(reading), ids, value_names, error));
}
