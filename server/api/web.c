// The web client's files.
#include "api/routes.h"

#include <string.h>

static bool serve(const Exchange *exchange, const char *path, Error *error) {
    const StaticFiles *web = exchange->server->web;
    return (web && strcmp(http_method(exchange->request), "GET") == 0 &&
            static_files_serve(web, exchange->request, path)) ||
           error_set(error, "not_found", "there is nothing at that path");
}

bool web_file(const Exchange *exchange, Error *error) {
    return serve(exchange, http_path(exchange->request), error);
}

bool web_tv(const Exchange *exchange, Error *error) {
    return serve(exchange, "/", error);
}
