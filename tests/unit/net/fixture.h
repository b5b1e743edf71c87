// A server and its loopback clients on one thread: waiting for anything turns the server's loop.
#pragma once

#include "net/http_server.h"
#include "net/ws.h"

#include <criterion/criterion.h>
#include <string.h>

#define GET(path, headers) "GET " path " HTTP/1.1\r\nHost: h\r\n" headers "\r\n"
#define UPGRADE(headers)                                                                           \
    GET("/",                                                                                       \
        "connection: keep-alive, UPGRADE\r\nUPGRADE: WebSocket\r\n"                                \
        "sec-websocket-version: 13\r\nsec-websocket-key: dGhlIHNhbXBsZSBub25jZQ==\r\n" headers)
#define AWAIT(condition)                                                                           \
    while (!(condition)) {                                                                         \
        fixture_turn(#condition);                                                                  \
    }

typedef struct Client {
    int fd;
    bool ended;
    Buffer received;
} Client;

extern NetCounters counters;
extern uv_loop_t loop;

void fixture_start(HttpConfig config, HttpHandler *handler);
void fixture_turn(const char *waiting_for);
void fixture_close_server(void);

// Hangs up every client, and checks that the loop closes with nothing left open.
void fixture_stop(void);

// Connects and sends `text`.
Client *client_open(const char *text);
void client_send(Client *client, const char *text);
void client_send_frame(Client *client, WebSocketOpcode opcode, const char *payload);
void client_hang_up(Client *client);

// Waits for `text`, and forgets all that came up to its end.
void client_expect(Client *client, const char *text);

// Waits for the server to hang up, leaving the rest in `received`.
void client_expect_end(Client *client);
