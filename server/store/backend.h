// What a back end provides. Its own struct starts with a Store, which points to these.
#pragma once

#include "store/store.h"

// Each has the contract of the store_ function of the same name.
typedef struct StoreOperations {
    void (*submit)(Store *store, StoreUpdate *update);
    bool (*flush)(Store *store, Error *error);
    StoreHealth (*health)(Store *store);
    bool (*each_live)(Store *store, void (*visit)(const StoredMatch *match, void *context),
                      void *context, Error *error);
    bool (*read)(Store *store, const char *id, bool with_records, StoredMatch *match, Error *error);
    bool (*leaderboard)(Store *store, const BoardQuery *query, MatchFacts *entries, int *count,
                        Error *error);
    bool (*unlist)(Store *store, const char *id, Error *error);
    bool (*get_value)(Store *store, const char *name, Buffer *value, Error *error);
    bool (*set_value)(Store *store, const char *name, const void *value, size_t size, Error *error);
    void (*close)(Store *store);
} StoreOperations;

struct Store {
    const StoreOperations *operations;
};
