#include "api/stream.h"

#include "api/admission.h"
#include "api/routes.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// A smaller audience stays with its session, and spares the other workers a copy of its feed.
enum {
    SPREAD_ABOVE_VIEWERS = 32,
    MAX_MESSAGE_BYTES = 4096
};

static const char *const subprotocols[] = {"hardyards.v1", "hardyards.v1.json", NULL};

typedef struct Newcomer {
    Server *server;
    char id[ID_BYTES];
} Newcomer;

void stream_turn_away(Server *server, WsConnection *ws, const Error *error) {
    Buffer text = {0};
    error_message(error, &text);
    ws_send(ws, WEBSOCKET_TEXT, text.data, text.size);
    buffer_free(&text);
    ws_close(
        ws, strcmp(error->code, "draining") == 0 ? WEBSOCKET_CLOSE_RESTART : WEBSOCKET_CLOSE_POLICY,
        error->code);
    atomic_fetch_add(&server->hub.counters.hellos_refused, 1);
    if (strcmp(error->code, "wrong_code") == 0) {
        admission_count_wrong_guess(server, ws_client(ws));
    }
}

static Worker *choose_worker(Server *server, WsConnection *ws, const Arrival *arrival,
                             Error *error) {
    Listing listing;
    if (!directory_find(server->hub.directory, arrival->id, &listing, NULL)) {
        error_set(error, "session_not_found", "that session has ended");
        return NULL;
    }
    if (!arrival->hello.is_player) {
        bool spreads = listing.audience.viewers > SPREAD_ABOVE_VIEWERS;
        return server->workers[spreads ? (int)(server->spectators_spread++ % server->config.workers)
                                       : listing.worker];
    }
    if (!*arrival->hello.resume &&
        !blocklist_allows(server->blocked_names, arrival->hello.name, error)) {
        return NULL;
    }
    bool is_guessing = listing.is_private && !*arrival->hello.resume;
    return !is_guessing || admission_may_guess(server, ws_client(ws), error)
               ? server->workers[listing.worker]
               : NULL;
}

static void on_hello(WsConnection *ws, WsMessage message, void *user) {
    Newcomer *newcomer = user;
    Arrival arrival = {.wants_json = ws_subprotocol(ws) != subprotocols[0]};
    Error error;
    text_copy(arrival.id, sizeof arrival.id, newcomer->id);
    if (!message.is_text) {
        ws_close(ws, WEBSOCKET_CLOSE_UNSUPPORTED_DATA, "messages must be JSON text");
        return;
    }
    Worker *worker = hello_parse(message.data, message.size, &arrival.hello, &error)
                         ? choose_worker(newcomer->server, ws, &arrival, &error)
                         : NULL;
    if (!worker) {
        stream_turn_away(newcomer->server, ws, &error);
        return;
    }
    arrival.connection = ws_detach(ws);
    if (arrival.connection) {
        worker_hand_over(worker, &arrival);
        free(newcomer);
    }
}

static void on_close(WsConnection *ws, int code, void *newcomer) {
    (void)ws;
    (void)code;
    free(newcomer);
}

bool stream_open(const Exchange *exchange, Error *error) {
    static const WsHandlers handlers = {.on_message = on_hello, .on_close = on_close};
    Listing listing;
    if (!directory_find(exchange->server->hub.directory, exchange->name, &listing, NULL)) {
        return error_set(error, "session_not_found", "there is no live session with that id");
    }
    WsConfig config = ws_default_config();
    config.subprotocols = subprotocols;
    config.max_message_bytes = MAX_MESSAGE_BYTES;
    config.ping_interval_ms = (uint32_t)exchange->server->config.ping_seconds * 1000;
    Newcomer *newcomer = memory_alloc(1, sizeof *newcomer);
    newcomer->server = exchange->server;
    text_copy(newcomer->id, sizeof newcomer->id, listing.id);
    if (!ws_accept(exchange->request, &config, &handlers, newcomer)) {
        free(newcomer);
    }
    return true;
}
