// Every storm and yard on offer. It never changes once loaded, so threads may share it.
#pragma once

#include "base/error.h"
#include "sim/storm.h"
#include "sim/yard.h"

enum {
    CATALOG_MAX_STORMS = 256,
    CATALOG_MAX_YARDS = 256
};

typedef struct Catalog Catalog;

// Told of each file that is left out. The Error names the file.
typedef void CatalogReport(const Error *error, void *context);

// Reads the .json files in each folder and in its yards/. A name in `extra_folder`, which may be
// NULL, replaces the same name in `folder`. Fails only if a folder cannot be read.
Catalog *catalog_load(const char *folder, const char *extra_folder, CatalogReport *report,
                      void *context, Error *error);

// The same, over the storms and yards that come with the program.
Catalog *catalog_load_shipped(const char *extra_folder, CatalogReport *report, void *context,
                              Error *error);
void catalog_destroy(Catalog *catalog);

// NULL past the last. Storms go by difficulty and then by name; yards go by name.
const Storm *catalog_storm_at(const Catalog *catalog, int index);
const Yard *catalog_yard_at(const Catalog *catalog, int index);

// True if the label, which must be that of one of the catalog's storms or yards, came from the
// extra folder.
bool catalog_is_custom(const Catalog *catalog, const Label *label);

// An Error, `unknown_storm` or `unknown_yard`, lists the names that there are.
const Storm *catalog_storm(const Catalog *catalog, const char *name, Error *error);
const Yard *catalog_yard(const Catalog *catalog, const char *name, Error *error);
