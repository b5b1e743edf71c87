// ws-echo PORT: a WebSocket echo on loopback, over the server's own connection code, for
// conformance suites to test.
#include "net/http_server.h"
#include "net/ws.h"

#include <signal.h>
#include <stdio.h>

enum {
    MAX_MESSAGE_BYTES = 16 << 20,
    MAX_UNSENT_BYTES = 4 * MAX_MESSAGE_BYTES
};

typedef struct Echo {
    NetLoop *net;
    HttpServer *server;
    uv_signal_t interrupt;
    uv_signal_t terminate;
} Echo;

static void on_message(WsConnection *ws, WsMessage message, void *user) {
    (void)user;
    ws_send(ws, message.is_text ? WEBSOCKET_TEXT : WEBSOCKET_BINARY, message.data, message.size);
}

static void on_request(HttpRequest *request, void *user) {
    static const WsHandlers handlers = {.on_message = on_message};
    WsConfig config = ws_default_config();
    config.max_message_bytes = MAX_MESSAGE_BYTES;
    config.max_unsent_bytes = MAX_UNSENT_BYTES;
    config.kernel_unsent_bytes = 0;
    config.kernel_buffer_bytes = 0;
    config.first_message_timeout_ms = 0;
    // Suites compare the frames that they get, so a ping of the server's own would fail a case.
    config.ping_interval_ms = UINT32_MAX;
    config.silence_timeout_ms = UINT32_MAX;
    ws_accept(request, &config, &handlers, user);
}

static void on_signal(uv_signal_t *signal, int number) {
    (void)number;
    Echo *echo = signal->data;
    http_server_close(echo->server);
    net_loop_close(echo->net);
    uv_close((uv_handle_t *)&echo->interrupt, NULL);
    uv_close((uv_handle_t *)&echo->terminate, NULL);
}

static void stop_on(Echo *echo, uv_loop_t *loop, uv_signal_t *signal, int number) {
    uv_signal_init(loop, signal);
    signal->data = echo;
    uv_signal_start(signal, on_signal, number);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: ws-echo PORT (0 picks one)\n");
        return 2;
    }
    static NetCounters counters;
    uv_loop_t *loop = uv_default_loop();
    Buffer address = {0};
    buffer_printf(&address, "127.0.0.1:%s", argv[1]);
    HttpConfig config = http_default_config();
    config.listen = buffer_text(&address);
    config.max_connections_per_address = 0;

    Error error = {0};
    Echo echo = {.net = net_loop_create(loop, &counters)};
    echo.server = http_server_start(echo.net, &config, on_request, NULL, &error);
    if (echo.server) {
        stop_on(&echo, loop, &echo.interrupt, SIGINT);
        stop_on(&echo, loop, &echo.terminate, SIGTERM);
        printf("listening on http://%s\n", http_server_address(echo.server));
        fflush(stdout);
    } else {
        fprintf(stderr, "ws-echo: %s\n", error.message);
        net_loop_close(echo.net);
    }
    uv_run(loop, UV_RUN_DEFAULT);
    net_loop_free(echo.net);
    buffer_free(&address);
    return uv_loop_close(loop) == 0 && !error.code ? 0 : 1;
}
