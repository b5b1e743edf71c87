// Any bytes must give the same events whole as in pieces, within the limit, with valid text.
#include "base/text.h"
#include "websocket/parser.h"

#include <stdlib.h>

enum {
    MAX_MESSAGE_BYTES = 1024
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void record(const WebSocketEvent *event, Buffer *transcript) {
    bool is_text = event->kind == WEBSOCKET_EVENT_TEXT || event->kind == WEBSOCKET_EVENT_CLOSE;
    if (event->size > MAX_MESSAGE_BYTES || (is_text && !text_is_utf8(event->data, event->size))) {
        abort();
    }
    if (event->kind != WEBSOCKET_EVENT_NONE) {
        buffer_printf(transcript, "%d %d %zu:", event->kind, event->close_code, event->size);
        buffer_append(transcript, event->data, event->size);
    }
}

static Buffer transcribe(WebSocketRole role, const uint8_t *data, size_t size, size_t piece_size) {
    Buffer input = {0};
    buffer_append(&input, data, size);
    Buffer transcript = {0};
    WebSocketParser parser = websocket_parser(role, MAX_MESSAGE_BYTES);
    for (size_t at = 0; at < size;) {
        WebSocketEvent event;
        size_t offered = size - at < piece_size ? size - at : piece_size;
        at += websocket_parse(&parser, input.data + at, offered, &event);
        record(&event, &transcript);
        websocket_event_free(&event);
    }
    websocket_parser_free(&parser);
    buffer_free(&input);
    return transcript;
}

// The first byte chooses the role and the size of the pieces.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    WebSocketRole role = data[0] & 1 ? WEBSOCKET_CLIENT : WEBSOCKET_SERVER;
    Buffer whole = transcribe(role, data + 1, size - 1, size);
    Buffer pieces = transcribe(role, data + 1, size - 1, 1 + data[0] / 2);
    if (!buffer_equal(&whole, &pieces)) {
        abort();
    }
    buffer_free(&whole);
    buffer_free(&pieces);
    return 0;
}
