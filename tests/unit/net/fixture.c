#include "fixture.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_CLIENTS = 256,
    RECEIVE_BUFFER_BYTES = 16384,
    PATIENCE_SECONDS = 60
};

NetCounters counters;
uv_loop_t loop;
static NetLoop *net;
static HttpServer *server;
static struct sockaddr_in server_address;
static time_t started;
static Client clients[MAX_CLIENTS];
static int client_count;

void fixture_start(HttpConfig config, HttpHandler *handler) {
    started = time(NULL);
    uv_loop_init(&loop);
    net = net_loop_create(&loop, &counters);
    Error error = {0};
    config.listen = "127.0.0.1:0";
    server = http_server_start(net, &config, handler, NULL, &error);
    cr_assert_not_null(server, "%s", error.message);
    int port = (int)strtol(strchr(http_server_address(server), ':') + 1, NULL, 10);
    uv_ip4_addr("127.0.0.1", port, &server_address);
}

void fixture_turn(const char *waiting_for) {
    if (time(NULL) - started > PATIENCE_SECONDS) {
        cr_assert_fail("gave up waiting for %s", waiting_for);
    }
    uv_run(&loop, UV_RUN_NOWAIT);
    usleep(200);
}

void fixture_close_server(void) {
    if (server) {
        http_server_close(server);
        net_loop_close(net);
        server = NULL;
    }
}

void fixture_stop(void) {
    fixture_close_server();
    for (int i = 0; i < client_count; i++) {
        client_hang_up(&clients[i]);
        buffer_free(&clients[i].received);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    net_loop_free(net);
    cr_assert_eq(uv_loop_close(&loop), 0);
    cr_assert_eq(counters.connections_open, 0);
}

Client *client_open(const char *text) {
    Client *client = &clients[client_count++];
    client->fd = socket(AF_INET, SOCK_STREAM, 0);
    int size = RECEIVE_BUFFER_BYTES;
    setsockopt(client->fd, SOL_SOCKET, SO_RCVBUF, &size, sizeof size);
    setsockopt(client->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    cr_assert_eq(connect(client->fd, (struct sockaddr *)&server_address, sizeof server_address), 0);
    client_send(client, text);
    return client;
}

void client_send(Client *client, const char *text) {
    send(client->fd, text, strlen(text), MSG_NOSIGNAL);
}

void client_send_frame(Client *client, WebSocketOpcode opcode, const char *payload) {
    Buffer frame = {0};
    websocket_append_frame(&frame, opcode, payload, strlen(payload), (const uint8_t *)"mask");
    send(client->fd, frame.data, frame.size, MSG_NOSIGNAL);
    buffer_free(&frame);
}

void client_hang_up(Client *client) {
    if (client->fd >= 0) {
        close(client->fd);
        client->fd = -1;
    }
}

static void receive(Client *client, const char *waiting_for) {
    fixture_turn(waiting_for);
    char bytes[4 * RECEIVE_BUFFER_BYTES];
    ssize_t size = recv(client->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    client->ended = size == 0 || (size < 0 && errno != EAGAIN);
    buffer_append(&client->received, bytes, size > 0 ? (size_t)size : 0);
}

void client_expect(Client *client, const char *text) {
    Buffer *received = &client->received;
    for (;;) {
        const char *start = buffer_text(received);
        const char *found = memmem(start, received->size, text, strlen(text));
        if (found) {
            buffer_drop_front(received, (size_t)(found - start) + strlen(text));
            return;
        }
        if (client->ended) {
            cr_assert_fail("wanted %s but got %.300s", text, start);
        }
        receive(client, text);
    }
}

void client_expect_end(Client *client) {
    while (!client->ended) {
        receive(client, "the server to hang up");
    }
}
