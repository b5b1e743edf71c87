// An HTTP/1.1 server on one loop.
#pragma once

#include "net/http.h"
#include "net/loop.h"

typedef struct HttpConfig {
    const char *listen;              // "HOST:PORT" or "[IPV6]:PORT". Port 0 picks one.
    int max_connections;             // WebSockets count, on whichever thread they are.
    int max_connections_per_address; // 0 for no limit.
    AddressRanges trusted_proxies;   // Believed about X-Forwarded-For; no per-address limit.
    size_t max_header_bytes;
    size_t max_body_bytes;
    uint32_t idle_timeout_ms;    // Before a request's first byte.
    uint32_t request_timeout_ms; // From its first byte to its last.
    uint32_t handler_timeout_ms; // From then until the handler responds.
    uint32_t write_timeout_ms;   // From then until the client has taken the response.
} HttpConfig;

// Must answer `request` exactly once, now or later: see net/http.h.
typedef void HttpHandler(HttpRequest *request, void *user);

typedef struct HttpServer HttpServer;

HttpConfig http_default_config(void);

HttpServer *http_server_start(NetLoop *loop, const HttpConfig *config, HttpHandler *handler,
                              void *user, Error *error);

// The address that was bound, as "127.0.0.1:8080" or "[::1]:8080".
const char *http_server_address(const HttpServer *server);

// Stops listening, ends the HTTP connections and frees the server. The handler is not called
// again, though requests that it holds must still be answered. WebSockets carry on.
void http_server_close(HttpServer *server);
