#include "api/own_storms.h"

#include "content/document.h"
#include "content/storm_file.h"
#include "os/log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// True if the operator named it.
static bool find_folder(const ServerConfig *config, char folder[PATH_MAX]) {
    bool is_named = config->storms_folder && *config->storms_folder;
    snprintf(folder, PATH_MAX, is_named ? "%s" : "%s/storms",
             is_named ? config->storms_folder : config->data_folder);
    return is_named;
}

static void report_bad_file(const Error *error, void *skipped) {
    log_write(LOG_WARNING, "file_skipped", "reason", error->message, NULL);
    if (skipped) {
        cJSON_AddItemToArray(skipped, cJSON_CreateString(error->message));
    }
}

Catalog *own_storms_load(const ServerConfig *config, cJSON *skipped, Error *error) {
    char folder[PATH_MAX];
    bool is_wanted = find_folder(config, folder) || access(folder, F_OK) == 0;
    return catalog_load_shipped(is_wanted ? folder : NULL, report_bad_file, skipped, error);
}

bool own_storms_reload(Server *server, cJSON *skipped, Error *error) {
    // One at a time, or an older reading of the folder could replace a newer one.
    static pthread_mutex_t reloading = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&reloading);
    Catalog *catalog = own_storms_load(&server->config, skipped, error);
    bool loaded = catalog;
    if (loaded) {
        hub_replace_catalog(&server->hub, catalog);
        log_write(LOG_INFO, "storms_reloaded", NULL);
    }
    pthread_mutex_unlock(&reloading);
    return loaded;
}

// Through a draft, so that a full disk or a crash cannot spoil the storm that it replaces.
static bool write_whole(const char *folder, const char *name, const char *text, Error *error) {
    char draft[PATH_MAX];
    char path[PATH_MAX];
    snprintf(draft, sizeof draft, "%s/.draft-XXXXXX", folder);
    snprintf(path, sizeof path, "%s/%s.json", folder, name);
    int file = mkdir(folder, S_IRWXU) == 0 || errno == EEXIST ? mkstemp(draft) : -1;
    bool written = file >= 0 && dprintf(file, "%s", text) == (int)strlen(text) &&
                   fsync(file) == 0 && rename(draft, path) == 0;
    if (!written) {
        error_set(error, "unwritable", "%s: %s", path, strerror(errno));
    }
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return written;
}

bool own_storms_save(const ServerConfig *config, const char *text, Error *error) {
    char folder[PATH_MAX];
    find_folder(config, folder);
    Storm storm;
    cJSON *json = json_parse(text, strlen(text), error);
    bool saved = json && storm_from_json(json, &storm, error) &&
                 write_whole(folder, storm.label.name, text, error);
    cJSON_Delete(json);
    if (saved) {
        log_write(LOG_INFO, "admin_saved_storm", "storm", storm.label.name, NULL);
    }
    return saved;
}

bool own_storms_remove(const ServerConfig *config, const char *name, Error *error) {
    char folder[PATH_MAX];
    char path[PATH_MAX];
    find_folder(config, folder);
    snprintf(path, sizeof path, "%s/%s.json", folder, name);
    if (!document_is_name(name) || access(path, F_OK) != 0) {
        return error_set(error, "not_found", "there is no %s; shipped storms cannot be removed",
                         path);
    }
    if (unlink(path) != 0) {
        return error_set(error, "unwritable", "%s: %s", path, strerror(errno));
    }
    log_write(LOG_INFO, "admin_removed_storm", "storm", name, NULL);
    return true;
}
