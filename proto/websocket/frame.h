// Writing WebSocket frames (RFC 6455). A server passes NULL for `mask`; a client passes
// WEBSOCKET_MASK_BYTES fresh random bytes.
#pragma once

#include "base/buffer.h"

enum {
    WEBSOCKET_MASK_BYTES = 4,
    WEBSOCKET_MAX_HEADER_BYTES = 14,
    WEBSOCKET_MAX_CONTROL_BYTES = 125
};

typedef enum WebSocketOpcode {
    WEBSOCKET_CONTINUATION = 0,
    WEBSOCKET_TEXT = 1,
    WEBSOCKET_BINARY = 2,
    WEBSOCKET_CLOSE = 8,
    WEBSOCKET_PING = 9,
    WEBSOCKET_PONG = 10
} WebSocketOpcode;

enum {
    WEBSOCKET_CLOSE_NORMAL = 1000,
    WEBSOCKET_CLOSE_GOING_AWAY = 1001,
    WEBSOCKET_CLOSE_PROTOCOL_ERROR = 1002,
    WEBSOCKET_CLOSE_UNSUPPORTED_DATA = 1003,
    WEBSOCKET_CLOSE_NO_CODE = 1005,  // Stands for a close frame with no payload.
    WEBSOCKET_CLOSE_ABNORMAL = 1006, // Stands for no close frame at all.
    WEBSOCKET_CLOSE_INVALID_DATA = 1007,
    WEBSOCKET_CLOSE_POLICY = 1008,
    WEBSOCKET_CLOSE_TOO_BIG = 1009,
    WEBSOCKET_CLOSE_INTERNAL_ERROR = 1011,
    WEBSOCKET_CLOSE_RESTART = 1012,
    WEBSOCKET_CLOSE_TRY_LATER = 1013,
    WEBSOCKET_CLOSE_BAD_GATEWAY = 1014
};

// Writes the header of an unfragmented message of `size` bytes, and returns the header's size.
size_t websocket_write_header(uint8_t header[WEBSOCKET_MAX_HEADER_BYTES], WebSocketOpcode opcode,
                              size_t size, const uint8_t *mask);

// Appends a whole frame: header and payload.
void websocket_append_frame(Buffer *out, WebSocketOpcode opcode, const void *payload, size_t size,
                            const uint8_t *mask);

// Appends a close frame. `reason` is cut to fit, between characters.
void websocket_append_close(Buffer *out, int code, const char *reason, const uint8_t *mask);

// Masks or unmasks in place the part of a payload that starts `offset` bytes into it.
void websocket_mask(uint8_t *bytes, size_t size, const uint8_t *mask, size_t offset);
