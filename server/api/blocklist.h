// Names that players may not take. Safe from any thread.
//
// An entry blocks a name that it equals, or one word of which it equals, whatever their case,
// accents, spaces and punctuation. A "*" in an entry stands for any run of letters.
#pragma once

#include "base/json.h"
#include "store/store.h"

enum {
    BLOCKLIST_MAX_NAMES = 2000
};

typedef struct Blocklist Blocklist;

// Reads the list that the store holds.
Blocklist *blocklist_open(Store *store, Error *error);
void blocklist_free(Blocklist *list);

// Replaces the list with {"names": [...]}, once that is durable. Waits on the disk.
bool blocklist_replace(Blocklist *list, const char *text, Error *error);

// Reads the store's list again, for another node may have replaced it. Waits on the store.
bool blocklist_reload(Blocklist *list, Error *error);

// As {"names": [...]}.
void blocklist_print(Blocklist *list, Buffer *out);

// Fails with "name_blocked".
bool blocklist_allows(Blocklist *list, const char *name, Error *error);
