#include "api/server.h"

#include "api/router.h"
#include "base/memory.h"
#include "content/shipped.h"
#include "host/daily.h"
#include "host/recovery.h"
#include "os/log.h"
#include "store/sqlite_store.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

// Each is a burst, and then one every so often. A classroom behind one address stays inside them.
enum {
    SESSION_BURST = 60,
    SESSION_REFILL_MS = 3000,
    GUESS_BURST = 60,
    GUESS_REFILL_MS = 6000,
    LOOKUP_BURST = 300,
    LOOKUP_REFILL_MS = 100,
    LIMITED_ADDRESSES = 16384,
};

static void report_bad_file(const Error *error, void *unused) {
    (void)unused;
    log_write(LOG_WARNING, "file_skipped", "reason", error->message, NULL);
}

Catalog *server_load_catalog(const ServerConfig *config, Error *error) {
    return catalog_load_shipped(config->storms_folder, report_bad_file, NULL, error);
}

static bool load_web(Server *server, Error *error) {
    char shipped[PATH_MAX];
    const char *folder = server->config.web_folder;
    if (!folder && !shipped_folder("web", shipped, error)) {
        log_write(LOG_WARNING, "web_client_missing", "reason", error->message, NULL);
        return true;
    }
    server->web = static_files_load(folder ? folder : shipped, error);
    return server->web;
}

static bool open_store(Server *server, Error *error) {
    SqliteStoreConfig config = {.folder = server->config.data_folder,
                                .max_bytes = (uint64_t)server->config.max_data_mb << 20};
    server->hub.store = sqlite_store_open(&config, error);
    return server->hub.store && daily_load_secret(&server->hub, error);
}

static bool post_letter(void *context, int worker, const Letter *letter) {
    return worker_post(((Server *)context)->workers[worker], letter);
}

static void on_stop_signal(uv_signal_t *handle, int number) {
    (void)number;
    server_stop(handle->data);
}

static void prepare_process(Server *server) {
    const int stop_signals[] = {SIGTERM, SIGINT};
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    // A closed socket and a file that may grow no more are errors to handle, not reasons to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (int i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->stop_signals[i]);
        server->stop_signals[i].data = server;
        uv_signal_start(&server->stop_signals[i], on_stop_signal, stop_signals[i]);
    }
}

static bool start(Server *server, Error *error) {
    const ServerConfig *config = &server->config;
    if (config->limits_addresses) {
        server->session_limiter =
            rate_limiter_create(SESSION_BURST, SESSION_REFILL_MS, LIMITED_ADDRESSES);
        server->guess_limiter =
            rate_limiter_create(GUESS_BURST, GUESS_REFILL_MS, LIMITED_ADDRESSES);
        server->lookup_limiter =
            rate_limiter_create(LOOKUP_BURST, LOOKUP_REFILL_MS, LIMITED_ADDRESSES);
    }
    for (int i = 0; i < config->workers; i++) {
        server->workers[i] = worker_create(server, i);
    }
    // No request is read until the loop runs, so the port is claimed before any match is touched.
    server->http = load_web(server, error)
                       ? http_server_start(server->net, &config->http, router_handle, server, error)
                       : NULL;
    bool ready = server->http && open_store(server, error) && recovery_run(&server->hub, error);
    for (int i = 0; i < config->workers; i++) {
        worker_start(server->workers[i]);
    }
    if (ready) {
        log_write(LOG_INFO, "started", "version", HARDYARDS_VERSION, "address",
                  http_server_address(server->http), "kernel", config->kernel->name, NULL);
        printf("listening on http://%s\n", http_server_address(server->http));
        fflush(stdout);
    }
    return ready;
}

void server_stop(Server *server) {
    if (server->stopping) {
        return;
    }
    server->stopping = true;
    atomic_store(&server->hub.draining, true);
    if (server->http) {
        http_server_close(server->http);
    }
    for (int i = 0; i < server->config.workers; i++) {
        worker_stop(server->workers[i]);
    }
    for (int i = 0; i < COUNT_OF(server->stop_signals); i++) {
        uv_close((uv_handle_t *)&server->stop_signals[i], NULL);
    }
    net_loop_close(server->net);
}

static void finish(Server *server) {
    for (int i = 0; i < server->config.workers; i++) {
        worker_join(server->workers[i]);
    }
    // The store may still post to the workers' mailboxes as it closes.
    if (server->hub.store) {
        store_close(server->hub.store);
    }
    for (int i = 0; i < server->config.workers; i++) {
        worker_destroy(server->workers[i]);
    }
    if (server->config.limits_addresses) {
        rate_limiter_free(server->session_limiter);
        rate_limiter_free(server->guess_limiter);
        rate_limiter_free(server->lookup_limiter);
    }
    if (server->web) {
        static_files_free(server->web);
    }
    net_loop_free(server->net);
    uv_loop_close(&server->loop);
    hub_free(&server->hub);
    free(server);
}

bool server_run(const ServerConfig *config, Error *error) {
    Catalog *catalog = server_load_catalog(config, error);
    if (!catalog) {
        return false;
    }
    Server *server = memory_alloc(1, sizeof *server);
    server->config = *config;
    hub_init(&server->hub, config->workers, config->max_sessions, config->kernel, catalog);
    server->hub.patience = config->patience;
    server->hub.post = post_letter;
    server->hub.post_context = server;
    uv_loop_init(&server->loop);
    server->net = net_loop_create(&server->loop, &server->net_counters);
    prepare_process(server);

    bool started = start(server, error);
    if (!started) {
        server_stop(server);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    finish(server);
    if (started) {
        log_write(LOG_INFO, "stopped", NULL);
    }
    return started;
}
