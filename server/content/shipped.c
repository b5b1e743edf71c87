#include "content/shipped.h"

#include "base/memory.h"

#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <uv.h>

bool shipped_folder(const char *name, char path[PATH_MAX], Error *error) {
    char executable[PATH_MAX];
    size_t size = sizeof executable;
    int status = uv_exepath(executable, &size);
    if (status < 0) {
        return error_set(error, "not_shipped", "cannot find this program's own path: %s",
                         uv_strerror(status));
    }
    const char *home = dirname(executable);
    const char *const places[] = {"/../share/hardyards", ""};
    for (int i = 0; i < COUNT_OF(places); i++) {
        struct stat info;
        snprintf(path, PATH_MAX, "%s%s/%s", home, places[i], name);
        if (stat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
            return true;
        }
    }
    return error_set(error, "not_shipped", "there is no \"%s\" folder in %s%s or in %s", name, home,
                     places[0], home);
}
