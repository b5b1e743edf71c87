#include "net/http_server.h"

#include "base/memory.h"
#include "net/internal/http_connection.h"

#include <stdlib.h>

HttpConfig http_default_config(void) {
    return (HttpConfig){
        .listen = "127.0.0.1:8080",
        .max_connections = 20000,
        .max_connections_per_address = 512, // A classroom of browsers, at six connections each.
        .max_header_bytes = 32 * 1024,
        .max_body_bytes = 1024 * 1024,
        .idle_timeout_ms = 75000, // Longer than proxies keep a connection, so they close first.
        .request_timeout_ms = 10000,
        .handler_timeout_ms = 30000,
        .write_timeout_ms = 120000,
    };
}

// Returns 0, or the status with which to turn the newcomer away.
static int admit(HttpServer *server, Address peer, GateTicket *ticket) {
    if (!gate_admit(server->gate, ticket)) {
        return HTTP_STATUS_SERVICE_UNAVAILABLE;
    }
    if (!address_ranges_contain(&server->config.trusted_proxies, peer) &&
        !gate_charge(ticket, peer)) {
        gate_release(ticket);
        return HTTP_STATUS_TOO_MANY_REQUESTS;
    }
    return 0;
}

static void on_accepted(void *user, int fd, Address peer) {
    HttpServer *server = user;
    Socket socket = {.fd = fd, .counters = server->loop->counters};
    int refusal = admit(server, peer, &socket.ticket);
    HttpConnection *http = http_connection_open(server, socket, peer);
    if (http && refusal != 0) {
        http_connection_turn_away(http, refusal);
    }
}

HttpServer *http_server_start(NetLoop *loop, const HttpConfig *config, HttpHandler *handler,
                              void *user, Error *error) {
    HttpServer *server = memory_alloc(1, sizeof *server);
    *server = (HttpServer){.loop = loop, .config = *config, .handler = handler, .user = user};
    server->listener =
        listener_start(loop->uv, config->listen, loop->counters, on_accepted, server, error);
    if (!server->listener) {
        free(server);
        return NULL;
    }
    server->gate =
        gate_create(config->max_connections, config->max_connections_per_address, loop->counters);
    LIST_INIT(&server->connections);
    return server;
}

const char *http_server_address(const HttpServer *server) {
    return listener_address(server->listener);
}

void http_server_close(HttpServer *server) {
    listener_close(server->listener);
    while (!LIST_EMPTY(&server->connections)) {
        http_connection_shut_down(LIST_FIRST(&server->connections));
    }
    gate_close(server->gate);
    free(server);
}
