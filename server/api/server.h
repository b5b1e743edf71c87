// The whole server: the main thread, which speaks HTTP, and the workers, which run the sessions.
#pragma once

#include "api/config.h"
#include "api/worker.h"
#include "net/rate_limiter.h"
#include "net/static_files.h"

typedef struct Server {
    ServerConfig config;
    Hub hub;
    Worker *workers[HUB_MAX_WORKERS];
    NetCounters net_counters;

    uv_loop_t loop;
    NetLoop *net;
    HttpServer *http;
    StaticFiles *web; // NULL if the web client was not built.
    uv_signal_t stop_signals[2];
    bool stopping;

    // NULL when per-address limits are off.
    RateLimiter *session_limiter;
    RateLimiter *guess_limiter;
    RateLimiter *lookup_limiter;

    int jobs_running;
    unsigned spectators_spread;
} Server;

// Serves until SIGTERM or SIGINT. Prints "listening on http://HOST:PORT" when it is ready.
bool server_run(const ServerConfig *config, Error *error);

// Saves every live match, closes every connection, and makes server_run return.
void server_stop(Server *server);

// Loads the shipped storms and yards and the operator's, and logs each file that is left out.
Catalog *server_load_catalog(const ServerConfig *config, Error *error);
