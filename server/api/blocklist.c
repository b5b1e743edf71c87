#include "api/blocklist.h"

#include "base/fields.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/input.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

static const char stored_name[] = "blocked_names.v1";

typedef struct Entries {
    Buffer json;
    Buffer patterns; // Each ends with a NUL.
} Entries;

struct Blocklist {
    Store *store;
    pthread_mutex_t saving; // Keeps the stored list and this one in the same order.
    pthread_mutex_t lock;   // Never held while waiting on the disk.
    Entries entries;
};

// Appends the text in lower case and without accents, with `gap` for spaces and punctuation.
static void fold(const char *text, bool keeps_stars, const char *gap, Buffer *out) {
    size_t size = 0;
    uint8_t *folded =
        u8_casefold((const uint8_t *)text, strlen(text), NULL, UNINORM_NFKD, NULL, &size);
    for (size_t at = 0; folded && at < size;) {
        ucs4_t letter = 0;
        int length = u8_mbtouc(&letter, folded + at, size - at);
        if (uc_is_general_category_withtable(letter, UC_CATEGORY_MASK_P | UC_CATEGORY_MASK_Z) &&
            !(keeps_stars && letter == '*')) {
            buffer_printf(out, "%s", gap);
        } else if (!uc_is_general_category_withtable(letter,
                                                     UC_CATEGORY_MASK_Mn | UC_CATEGORY_MASK_C)) {
            buffer_append(out, folded + at, length);
        }
        at += length;
    }
    free(folded);
}

static bool add_pattern(const cJSON *item, Buffer *patterns) {
    const char *name = cJSON_GetStringValue(item);
    if (!name || strlen(name) > NAME_MAX_BYTES || !text_is_printable(name)) {
        return false;
    }
    size_t start = patterns->size;
    fold(name, true, "", patterns);
    const char *pattern = buffer_text(patterns) + start;
    bool has_letters = pattern[strspn(pattern, "*")] != 0;
    buffer_append(patterns, "", 1);
    return has_letters;
}

static bool parse(const char *text, Entries *entries, Error *error) {
    *error = (Error){0};
    cJSON *json = json_parse(text, strlen(text), error);
    if (!json) {
        return false;
    }
    Fields fields = fields_open(json, error);
    int count = fields_array(&fields, "names", 0, BLOCKLIST_MAX_NAMES);
    const cJSON *names = cJSON_GetObjectItemCaseSensitive(json, "names");
    if (!cJSON_IsArray(names)) {
        fields_fail(&fields, "names", "must be a list, which may be empty");
    }
    for (int i = 0; i < count && !error->code; i++) {
        if (!add_pattern(cJSON_GetArrayItem(names, i), &entries->patterns)) {
            error_set(error, "bad_field",
                      "names[%d]: must be text of up to %d bytes, with a letter", i,
                      NAME_MAX_BYTES);
        }
    }
    bool valid = fields_close(&fields);
    json_finish(json, &entries->json);
    return valid;
}

static void free_entries(Entries *entries) {
    buffer_free(&entries->json);
    buffer_free(&entries->patterns);
}

static void swap_entries(Blocklist *list, Entries *entries) {
    pthread_mutex_lock(&list->lock);
    Entries old = list->entries;
    list->entries = *entries;
    *entries = old;
    pthread_mutex_unlock(&list->lock);
}

bool blocklist_reload(Blocklist *list, Error *error) {
    Buffer text = {0};
    Entries entries = {0};
    pthread_mutex_lock(&list->saving);
    bool loaded = store_get_value(list->store, stored_name, &text, error) &&
                  parse(text.size ? buffer_text(&text) : "{\"names\":[]}", &entries, error);
    if (loaded) {
        swap_entries(list, &entries);
    }
    pthread_mutex_unlock(&list->saving);
    free_entries(&entries);
    buffer_free(&text);
    return loaded;
}

Blocklist *blocklist_open(Store *store, Error *error) {
    Blocklist *list = memory_alloc(1, sizeof *list);
    list->store = store;
    pthread_mutex_init(&list->saving, NULL);
    pthread_mutex_init(&list->lock, NULL);
    if (!blocklist_reload(list, error)) {
        error_prefix(error, "the blocked names");
        blocklist_free(list);
        return NULL;
    }
    return list;
}

void blocklist_free(Blocklist *list) {
    if (list) {
        free_entries(&list->entries);
        pthread_mutex_destroy(&list->saving);
        pthread_mutex_destroy(&list->lock);
        free(list);
    }
}

bool blocklist_replace(Blocklist *list, const char *text, Error *error) {
    Entries entries = {0};
    pthread_mutex_lock(&list->saving);
    bool saved =
        parse(text, &entries, error) &&
        store_set_value(list->store, stored_name, entries.json.data, entries.json.size, error);
    if (saved) {
        swap_entries(list, &entries);
    }
    pthread_mutex_unlock(&list->saving);
    free_entries(&entries);
    return saved;
}

void blocklist_print(Blocklist *list, Buffer *out) {
    pthread_mutex_lock(&list->lock);
    buffer_append(out, list->entries.json.data, list->entries.json.size);
    pthread_mutex_unlock(&list->lock);
}

static bool matches_any(const Buffer *patterns, const char *word) {
    const char *text = buffer_text(patterns);
    for (size_t at = 0; at < patterns->size; at += strlen(text + at) + 1) {
        if (fnmatch(text + at, word, 0) == 0) {
            return true;
        }
    }
    return false;
}

bool blocklist_allows(Blocklist *list, const char *name, Error *error) {
    Buffer words = {0};
    fold(name, false, "", &words);
    buffer_printf(&words, " ");
    fold(name, false, " ", &words);
    bool blocked = false;
    char *rest = NULL;
    pthread_mutex_lock(&list->lock);
    for (char *word = strtok_r((char *)words.data, " ", &rest); word && !blocked;
         word = strtok_r(NULL, " ", &rest)) {
        blocked = matches_any(&list->entries.patterns, word);
    }
    pthread_mutex_unlock(&list->lock);
    buffer_free(&words);
    return !blocked ||
           error_set(error, "name_blocked", "that name is not allowed here; choose another");
}
