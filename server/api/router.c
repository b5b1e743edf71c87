#include "api/router.h"

#include "api/routes.h"
#include "base/fields.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_BYTES = 64
};

static const struct {
    const char *method;
    const char *pattern;
    Route *route;
} routes[] = {
    {"GET", "/healthz", health_live},
    {"GET", "/readyz", health_ready},
    {"GET", "/metrics", metrics_show},
    {"GET", "/tv", web_tv},
    {"GET", "/v1/storms", storms_list},
    {"GET", "/v1/yards", yards_list},
    {"GET", "/v1/yards/*", yard_show},
    {"GET", "/v1/daily", daily_show},
    {"POST", "/v1/sessions", sessions_create},
    {"GET", "/v1/sessions", sessions_list},
    {"GET", "/v1/sessions/*", session_show},
    {"GET", "/v1/sessions/*/stream", stream_open},
    {"GET", "/v1/codes/*", session_by_code},
    {"POST", "/v1/quick-play", session_quick_play},
    {"GET", "/v1/tv", session_on_tv},
    {"GET", "/v1/replays/*", replay_download},
    {"GET", "/v1/leaderboard", leaderboard_show},
};

// Any other code is the server's own failure.
static const struct {
    const char *code;
    int status;
} statuses[] = {
    {"bad_json", 400},           {"bad_field", 400},         {"bad_query", 400},
    {"unknown_storm", 400},      {"unknown_yard", 400},      {"held_back", 403},
    {"not_found", 404},          {"session_not_found", 404}, {"wrong_code", 404},
    {"method_not_allowed", 405}, {"not_finished", 409},      {"other_rules", 409},
    {"recording_removed", 410},  {"rate_limited", 429},      {"server_full", 503},
    {"draining", 503},           {"store_failing", 503},
};

uint64_t monotonic_ms(void) {
    return uv_hrtime() / 1000000;
}

void router_fail(HttpRequest *request, const Error *error) {
    int status = 500;
    for (int i = 0; i < COUNT_OF(statuses); i++) {
        status = strcmp(statuses[i].code, error->code) == 0 ? statuses[i].status : status;
    }
    if (status == 429 || status == 503) {
        http_add_header(request, "Retry-After", "10");
    }
    http_respond_error(request, status, error->code, error->message);
}

bool router_query_integer(const Exchange *exchange, const char *name, int min, int max,
                          int fallback, int *value, Error *error) {
    const char *text = http_query(exchange->request, name);
    uint64_t number = 0;
    if (text && (!seed_parse(text, &number) || number < (uint64_t)min || number > (uint64_t)max)) {
        return error_set(error, "bad_query", "%s: must be a whole number from %d to %d", name, min,
                         max);
    }
    *value = text ? (int)number : fallback;
    return true;
}

bool router_spend(const Exchange *exchange, RateLimiter *limiter, const char *what, Error *error) {
    return !limiter || rate_limiter_take(limiter, http_client(exchange->request), monotonic_ms()) ||
           error_set(error, "rate_limited", "too many %s from your address; wait a little", what);
}

// A "*" stands for one whole segment, which is copied to `name`.
static bool matches(const char *pattern, const char *path, char name[NAME_BYTES]) {
    for (; *pattern; pattern++) {
        if (*pattern == '*') {
            size_t size = strcspn(path, "/");
            if (size == 0 || size >= NAME_BYTES) {
                return false;
            }
            snprintf(name, NAME_BYTES, "%.*s", (int)size, path);
            path += size;
        } else if (*pattern != *path++) {
            return false;
        }
    }
    return *path == 0;
}

static bool dispatch(Server *server, HttpRequest *request, Error *error) {
    char name[NAME_BYTES] = "";
    char allowed[NAME_BYTES] = "";
    Exchange exchange = {server, request, name};
    const char *method = http_method(request);
    for (int i = 0; i < COUNT_OF(routes); i++) {
        if (!matches(routes[i].pattern, http_path(request), name)) {
            continue;
        }
        if (strcmp(routes[i].method, method) == 0) {
            return routes[i].route(&exchange, error);
        }
        size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s%s", used ? ", " : "", routes[i].method);
    }
    if (!*allowed) {
        return web_file(&exchange, error);
    }
    http_add_header(request, "Allow", allowed);
    return error_set(error, "method_not_allowed", "this route takes %s", allowed);
}

void router_handle(HttpRequest *request, void *server) {
    Error error = {0};
    if (!dispatch(server, request, &error)) {
        router_fail(request, &error);
    }
}
