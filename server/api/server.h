// The whole server: the main thread, which speaks HTTP, and the workers, which run the sessions.
#pragma once

#include "api/blocklist.h"
#include "api/config.h"
#include "api/drain.h"
#include "api/worker.h"
#include "net/rate_limiter.h"
#include "net/static_files.h"

enum {
    SERVER_SIGNALS = 4,
    SERVER_MAX_FAILURE_CODES = 32
};

typedef struct Server {
    ServerConfig config;
    Hub hub;
    Cluster *cluster; // NULL for a single server.
    Worker *workers[HUB_MAX_WORKERS];
    NetCounters net_counters;

    uv_loop_t loop;
    NetLoop *net;
    HttpServer *http;
    StaticFiles *web; // NULL if the web client was not built.
    StaticFiles *admin_page;
    Blocklist *blocked_names;
    uv_timer_t names_timer;
    uv_work_t names_reload;
    uv_signal_t signals[SERVER_SIGNALS];
    Drain drain;
    bool stopping;

    // NULL when per-address limits are off.
    RateLimiter *session_limiter;
    RateLimiter *guess_limiter;
    RateLimiter *lookup_limiter;
    RateLimiter *token_limiter;

    int64_t started_s; // Unix time.
    uint64_t failures[SERVER_MAX_FAILURE_CODES];
    int jobs_running;
    unsigned spectators_spread;
} Server;

// Serves until it is stopped or has drained. Prints "listening on http://HOST:PORT" when it is
// ready.
bool server_run(const ServerConfig *config, Error *error);

// Saves every live match, closes every connection, and makes server_run return.
void server_stop(Server *server);
