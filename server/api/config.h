// How an operator has asked for the server to run.
#pragma once

#include "host/hub.h"
#include "net/http_server.h"

typedef struct ServerConfig {
    HttpConfig http;
    const char *data_folder;
    const char *storms_folder; // The operator's own, or NULL.
    const char *web_folder;    // NULL for the one that comes with the program.
    const Kernel *kernel;
    int workers;
    int max_sessions;
    int max_data_mb; // 0 for no cap.
    bool limits_addresses;
    Patience patience;
} ServerConfig;
