// The files of the web client and of the admin page.
#include "api/routes.h"

#include <string.h>

static const char content_policy[] =
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'";

static bool serve(const Exchange *exchange, const StaticFiles *files, const char *path,
                  Error *error) {
    HttpRequest *request = exchange->request;
    http_add_header(request, "Content-Security-Policy", content_policy);
    http_add_header(request, "Referrer-Policy", "no-referrer");
    http_add_header(request, "Permissions-Policy", "camera=(), microphone=(), geolocation=()");
    // An asset's name changes with its content. The rest is checked on every visit, so that an
    // upgrade shows at once.
    bool is_asset = strncmp(path, "/assets/", strlen("/assets/")) == 0;
    const char *cache_control = is_asset ? "public, max-age=31536000, immutable" : "no-cache";
    return (files && static_files_serve(files, request, path, cache_control)) ||
           error_set(error, "not_found", "there is nothing at that path");
}

bool web_file(const Exchange *exchange, Error *error) {
    return serve(exchange, exchange->server->web, exchange->path, error);
}

bool web_tv(const Exchange *exchange, Error *error) {
    return serve(exchange, exchange->server->web, "/", error);
}

bool web_admin(const Exchange *exchange, Error *error) {
    return admin_is_on(exchange, error) &&
           serve(exchange, exchange->server->admin_page,
                 *exchange->name ? strrchr(exchange->path, '/') : "/", error);
}
