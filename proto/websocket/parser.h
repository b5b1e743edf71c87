// Turns a stream of WebSocket frames, cut anywhere, into whole messages.
//
//     while (size > 0) {
//         WebSocketEvent event;
//         size_t used = websocket_parse(&parser, bytes, size, &event);
//         bytes += used, size -= used;
//         ... act on the event ...
//         websocket_event_free(&event);
//     }
#pragma once

#include "websocket/frame.h"

#include <stdbool.h>

typedef enum WebSocketRole {
    WEBSOCKET_SERVER, // Reads masked frames.
    WEBSOCKET_CLIENT  // Reads unmasked frames.
} WebSocketRole;

typedef enum WebSocketEventKind {
    WEBSOCKET_EVENT_NONE, // More bytes are needed.
    WEBSOCKET_EVENT_TEXT,
    WEBSOCKET_EVENT_BINARY,
    WEBSOCKET_EVENT_PING,
    WEBSOCKET_EVENT_PONG,
    WEBSOCKET_EVENT_CLOSE,  // The peer's code, with its reason as the data.
    WEBSOCKET_EVENT_FAILURE // The code to close with, and a literal naming the fault as the data.
} WebSocketEventKind;

typedef struct WebSocketEvent {
    WebSocketEventKind kind;
    int close_code;
    const uint8_t *data; // Points into the input or into `storage`. No NUL follows it.
    size_t size;
    Buffer storage; // Used only by a payload that came in pieces.
} WebSocketEvent;

// The fields are private.
typedef struct WebSocketParser {
    WebSocketRole role;
    size_t max_message_bytes;
    uint8_t header[WEBSOCKET_MAX_HEADER_BYTES];
    uint8_t header_size;
    bool in_payload;
    bool ended;
    size_t payload_size;
    size_t payload_read;
    WebSocketOpcode message_opcode; // WEBSOCKET_CONTINUATION between messages.
    Buffer message;
    Buffer control;
    struct {
        uint8_t missing, min, max; // Bytes left in this character, and the range of the next.
    } utf8;
} WebSocketParser;

WebSocketParser websocket_parser(WebSocketRole role, size_t max_message_bytes);
void websocket_parser_free(WebSocketParser *parser);

// Reads up to the end of the next event, unmasking in place, and returns how many bytes it used.
// Whatever follows a close or a failure is used up and ignored.
size_t websocket_parse(WebSocketParser *parser, uint8_t *bytes, size_t size, WebSocketEvent *event);

void websocket_event_free(WebSocketEvent *event);
