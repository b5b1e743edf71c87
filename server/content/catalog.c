#include "content/catalog.h"

#include "base/memory.h"
#include "content/document.h"
#include "content/shipped.h"
#include "content/storm_file.h"
#include "content/yard_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Entry {
    union {
        Label label; // The first member of both.
        Storm storm;
        Yard yard;
    };
    int layer; // Which folder it came from. A later one replaces an earlier.
} Entry;

typedef struct Shelf {
    const char *noun;
    int limit;
    Entry *entries;
    int count;
} Shelf;

struct Catalog {
    Shelf storms;
    Shelf yards;
};

typedef struct Loader {
    Catalog *catalog;
    int layer;
    CatalogReport *report;
    void *context;
} Loader;

static Entry *shelf_find(const Shelf *shelf, const char *name) {
    for (int i = 0; i < shelf->count; i++) {
        if (strcmp(shelf->entries[i].label.name, name) == 0) {
            return &shelf->entries[i];
        }
    }
    return NULL;
}

static bool shelf_put(Shelf *shelf, const Entry *entry, Error *error) {
    Entry *slot = shelf_find(shelf, entry->label.name);
    if (slot && slot->layer == entry->layer) {
        return error_set(error, "bad_field", "name: another %s in this folder is \"%s\" already",
                         shelf->noun, entry->label.name);
    }
    if (!slot) {
        if (shelf->count == shelf->limit) {
            return error_set(error, "too_many", "is over the limit of %d %ss", shelf->limit,
                             shelf->noun);
        }
        shelf->entries = memory_resize(shelf->entries, shelf->count + 1, sizeof *entry);
        slot = &shelf->entries[shelf->count++];
    }
    *slot = *entry;
    return true;
}

static bool load_document(const Loader *loader, const cJSON *json, Error *error) {
    Entry entry = {.layer = loader->layer};
    const char *format = document_format(json);
    if (strcmp(format, FORMAT_STORM) == 0) {
        return storm_from_json(json, &entry.storm, error) &&
               shelf_put(&loader->catalog->storms, &entry, error);
    }
    if (strcmp(format, FORMAT_YARD) == 0) {
        return yard_from_json(json, &entry.yard, error) &&
               shelf_put(&loader->catalog->yards, &entry, error);
    }
    return strcmp(format, FORMAT_SCENARIO) == 0 ||
           error_set(error, "bad_field", "format: must be " FORMAT_STORM " or " FORMAT_YARD);
}

static bool load_file(const Loader *loader, const char *path, Error *error) {
    struct stat info;
    // Reading a pipe could wait for ever.
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        return error_set(error, "unreadable", "%s: is not a regular file", path);
    }
    cJSON *json = document_read(path, error);
    bool loaded = json && (load_document(loader, json, error) || error_prefix(error, path));
    cJSON_Delete(json);
    return loaded;
}

static int is_json_file(const struct dirent *entry) {
    return fnmatch("*.json", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static bool load_folder(const Loader *loader, const char *folder, bool required, Error *error) {
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_json_file, alphasort);
    if (count < 0) {
        return (!required && (errno == ENOENT || errno == ENOTDIR)) ||
               error_set(error, "unreadable", "%s: %s", folder, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, files[i]->d_name);
        Error problem = {0};
        if (!load_file(loader, path, &problem)) {
            loader->report(&problem, loader->context);
        }
        free(files[i]);
    }
    free(files);
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->label.name, ((const Entry *)b)->label.name);
}

static int by_difficulty(const void *a, const void *b) {
    int order = ((const Entry *)a)->storm.difficulty - ((const Entry *)b)->storm.difficulty;
    return order ? order : by_name(a, b);
}

static void shelf_sort(Shelf *shelf, int (*compare)(const void *, const void *)) {
    if (shelf->count > 0) {
        qsort(shelf->entries, shelf->count, sizeof(Entry), compare);
    }
}

Catalog *catalog_load(const char *folder, const char *extra_folder, CatalogReport *report,
                      void *context, Error *error) {
    Catalog *catalog = memory_alloc(1, sizeof *catalog);
    catalog->storms = (Shelf){.noun = "storm", .limit = CATALOG_MAX_STORMS};
    catalog->yards = (Shelf){.noun = "yard", .limit = CATALOG_MAX_YARDS};
    const char *layers[] = {folder, extra_folder};
    for (int i = 0; i < COUNT_OF(layers) && layers[i]; i++) {
        Loader loader = {catalog, i, report, context};
        char yards[PATH_MAX];
        snprintf(yards, sizeof yards, "%s/yards", layers[i]);
        if (!load_folder(&loader, layers[i], true, error) ||
            !load_folder(&loader, yards, false, error)) {
            catalog_destroy(catalog);
            return NULL;
        }
    }
    shelf_sort(&catalog->storms, by_difficulty);
    shelf_sort(&catalog->yards, by_name);
    return catalog;
}

Catalog *catalog_load_shipped(const char *extra_folder, CatalogReport *report, void *context,
                              Error *error) {
    char folder[PATH_MAX];
    return shipped_folder("storms", folder, error)
               ? catalog_load(folder, extra_folder, report, context, error)
               : NULL;
}

void catalog_destroy(Catalog *catalog) {
    if (catalog) {
        free(catalog->storms.entries);
        free(catalog->yards.entries);
        free(catalog);
    }
}

const Storm *catalog_storm_at(const Catalog *catalog, int index) {
    return index < catalog->storms.count ? &catalog->storms.entries[index].storm : NULL;
}

const Yard *catalog_yard_at(const Catalog *catalog, int index) {
    return index < catalog->yards.count ? &catalog->yards.entries[index].yard : NULL;
}

bool catalog_is_custom(const Catalog *catalog, const Label *label) {
    const Entry *storm = shelf_find(&catalog->storms, label->name);
    const Entry *entry =
        storm && &storm->label == label ? storm : shelf_find(&catalog->yards, label->name);
    return !entry || entry->layer > 0;
}

static const Entry *look_up(const Shelf *shelf, const char *name, const char *code, Error *error) {
    const Entry *entry = shelf_find(shelf, name);
    if (!entry) {
        Buffer names = {0};
        for (int i = 0; i < shelf->count; i++) {
            buffer_printf(&names, "%s%s", i ? ", " : "", shelf->entries[i].label.name);
        }
        error_set(error, code, "there is no %s \"%.60s\"; the %ss are %s", shelf->noun, name,
                  shelf->noun, buffer_text(&names));
        buffer_free(&names);
    }
    return entry;
}

const Storm *catalog_storm(const Catalog *catalog, const char *name, Error *error) {
    const Entry *entry = look_up(&catalog->storms, name, "unknown_storm", error);
    return entry ? &entry->storm : NULL;
}

const Yard *catalog_yard(const Catalog *catalog, const char *name, Error *error) {
    const Entry *entry = look_up(&catalog->yards, name, "unknown_yard", error);
    return entry ? &entry->yard : NULL;
}
