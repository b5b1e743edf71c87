#include "api/server.h"
#include "base/memory.h"
#include "command.h"
#include "os/log.h"

#include <stdlib.h>

enum {
    SESSIONS_PER_WORKER = 200,
    DEFAULT_MAX_WORKERS = 16
};

static int default_workers(void) {
    int cores = (int)uv_available_parallelism();
    return cores < DEFAULT_MAX_WORKERS ? cores : DEFAULT_MAX_WORKERS;
}

int serve_command(int argc, char **argv) {
    static const char *const switches[] = {"off", "on"};
    ServerConfig config = {.http = http_default_config(),
                           .data_folder = "hardyards-data",
                           .workers = default_workers(),
                           .patience = DEFAULT_PATIENCE};
    config.http.listen = "127.0.0.1:8080";
    int rate_limit = 1;
    int log_level = LOG_INFO;
    const Option options[] = {
        {"listen", "HOST:PORT", "Where to listen; port 0 picks one", .text = &config.http.listen},
        {"data", "DIR", "Where matches, replays and scores are kept", .text = &config.data_folder},
        {"max-data-mb", "N", "Past this size, the oldest unranked replays go",
         .integer = &config.max_data_mb, .min = 1, .max = 1e8},
        {"storms", "DIR", "A folder of your own storms and yards", .text = &config.storms_folder},
        {"web", "DIR", "Serve this web client instead of the shipped one",
         .text = &config.web_folder},
        {"workers", "N", "Threads that run sessions", .integer = &config.workers, .min = 1,
         .max = HUB_MAX_WORKERS},
        {"max-sessions", "N", "The most live sessions; by default 200 for each worker",
         .integer = &config.max_sessions, .min = 1, .max = 100000},
        {"rate-limit", "on|off", "Limits for each address; turn off for load tests",
         .choice = &rate_limit, .choices = switches, .choice_count = COUNT_OF(switches)},
        {"grace-seconds", "N", "How long a dropped player's seat is kept",
         .integer = &config.patience.grace_seconds, .min = 1, .max = 600},
        {"unjoined-seconds", "N", "How long a session waits for its first player",
         .integer = &config.patience.unjoined_seconds, .min = 1, .max = 3600},
        {"log-level", "LEVEL", "The least that is logged", .choice = &log_level,
         .choices = log_level_names, .choice_count = LOG_LEVEL_COUNT},
    };
    const Usage usage = {
        .command = "hardyards serve",
        .about =
            "Serves the game, until SIGTERM or SIGINT. Live matches carry on at the next start.",
        .options = options,
        .option_count = COUNT_OF(options),
        .from_environment = true};
    int status = STATUS_OK;
    if (!options_parse(&usage, argc, argv, &status)) {
        return status;
    }
    Error error;
    config.kernel = command_kernel(&error);
    if (!config.kernel) {
        return command_fail(&error);
    }
    config.limits_addresses = rate_limit;
    config.http.max_connections_per_address *= rate_limit;
    config.max_sessions =
        config.max_sessions ? config.max_sessions : SESSIONS_PER_WORKER * config.workers;
    log_set_level(log_level);
    return server_run(&config, &error) ? STATUS_OK : command_fail(&error);
}
