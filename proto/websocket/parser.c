#include "websocket/parser.h"

#include "base/text.h"

#include <string.h>

enum {
    FINAL_BIT = 0x80,
    RESERVED_BITS = 0x70,
    OPCODE_BITS = 0x0f,
    CONTROL_BIT = 0x08,
    MASKED_BIT = 0x80,
    LENGTH_BITS = 0x7f,
    BASE_HEADER_BYTES = 2
};

WebSocketParser websocket_parser(WebSocketRole role, size_t max_message_bytes) {
    return (WebSocketParser){.role = role, .max_message_bytes = max_message_bytes};
}

void websocket_parser_free(WebSocketParser *parser) {
    buffer_free(&parser->message);
    buffer_free(&parser->control);
}

void websocket_event_free(WebSocketEvent *event) {
    buffer_free(&event->storage);
}

static void fail(WebSocketParser *parser, WebSocketEvent *event, int code, const char *fault) {
    parser->ended = true;
    event->kind = WEBSOCKET_EVENT_FAILURE;
    event->close_code = code;
    event->data = (const uint8_t *)fault;
    event->size = strlen(fault);
}

static WebSocketOpcode frame_opcode(const WebSocketParser *parser) {
    return (WebSocketOpcode)(parser->header[0] & OPCODE_BITS);
}

static bool is_control(const WebSocketParser *parser) {
    return parser->header[0] & CONTROL_BIT;
}

static int extended_length_bytes(const WebSocketParser *parser) {
    int length = parser->header[1] & LENGTH_BITS;
    return length == 127 ? 8 : length == 126 ? 2 : 0;
}

static int full_header_bytes(const WebSocketParser *parser) {
    int mask_bytes = parser->role == WEBSOCKET_SERVER ? WEBSOCKET_MASK_BYTES : 0;
    return BASE_HEADER_BYTES + extended_length_bytes(parser) + mask_bytes;
}

// What is wrong with a frame's first two bytes, or NULL.
static const char *base_header_fault(const WebSocketParser *parser) {
    WebSocketOpcode opcode = frame_opcode(parser);
    bool masked = parser->header[1] & MASKED_BIT;
    if (parser->header[0] & RESERVED_BITS) {
        return "a reserved bit is set";
    }
    if (opcode > (is_control(parser) ? WEBSOCKET_PONG : WEBSOCKET_BINARY)) {
        return "unknown opcode";
    }
    if (masked != (parser->role == WEBSOCKET_SERVER)) {
        return masked ? "a server's frames must not be masked" : "a client's frames must be masked";
    }
    if (is_control(parser)) {
        bool whole = (parser->header[0] & FINAL_BIT) && extended_length_bytes(parser) == 0;
        return whole ? NULL : "a control frame must be unfragmented and at most 125 bytes";
    }
    if (parser->message_opcode == WEBSOCKET_CONTINUATION) {
        return opcode == WEBSOCKET_CONTINUATION ? "there is no message to continue" : NULL;
    }
    return opcode == WEBSOCKET_CONTINUATION ? NULL : "the last message is unfinished";
}

static void begin_payload(WebSocketParser *parser, WebSocketEvent *event) {
    int length_bytes = extended_length_bytes(parser);
    uint64_t size = length_bytes == 0 ? parser->header[1] & LENGTH_BITS : 0;
    for (int i = 0; i < length_bytes; i++) {
        size = size << 8 | parser->header[BASE_HEADER_BYTES + i];
    }
    if ((length_bytes == 2 && size < 126) ||
        (length_bytes == 8 && (size <= UINT16_MAX || size > INT64_MAX))) {
        fail(parser, event, WEBSOCKET_CLOSE_PROTOCOL_ERROR, "the length is badly encoded");
        return;
    }
    if (!is_control(parser)) {
        if (size > parser->max_message_bytes - parser->message.size) {
            fail(parser, event, WEBSOCKET_CLOSE_TOO_BIG, "the message is too big");
            return;
        }
        if (frame_opcode(parser) != WEBSOCKET_CONTINUATION) {
            parser->message_opcode = frame_opcode(parser);
        }
    }
    parser->in_payload = true;
    parser->payload_size = (size_t)size;
    parser->payload_read = 0;
}

static void read_header_byte(WebSocketParser *parser, uint8_t byte, WebSocketEvent *event) {
    parser->header[parser->header_size++] = byte;
    const char *fault = parser->header_size == BASE_HEADER_BYTES ? base_header_fault(parser) : NULL;
    if (fault) {
        fail(parser, event, WEBSOCKET_CLOSE_PROTOCOL_ERROR, fault);
    } else if (parser->header_size == full_header_bytes(parser)) {
        begin_payload(parser, event);
    }
}

// Unlike text_is_utf8, takes text in pieces, and stops at the first byte that cannot be right.
static bool continue_utf8(WebSocketParser *parser, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes[i];
        if (parser->utf8.missing > 0) {
            if (byte < parser->utf8.min || byte > parser->utf8.max) {
                return false;
            }
            parser->utf8.missing--;
            parser->utf8.min = 0x80;
            parser->utf8.max = 0xbf;
        } else if (byte >= 0x80) {
            if (byte < 0xc2 || byte > 0xf4) {
                return false;
            }
            // The narrower ranges rule out overlong forms, surrogates and values past U+10FFFF.
            parser->utf8.missing = byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1;
            parser->utf8.min = byte == 0xe0 ? 0xa0 : byte == 0xf0 ? 0x90 : 0x80;
            parser->utf8.max = byte == 0xed ? 0x9f : byte == 0xf4 ? 0x8f : 0xbf;
        }
    }
    return true;
}

static bool is_sendable_close_code(int code) {
    return (code >= WEBSOCKET_CLOSE_NORMAL && code <= WEBSOCKET_CLOSE_UNSUPPORTED_DATA) ||
           (code >= WEBSOCKET_CLOSE_INVALID_DATA && code <= WEBSOCKET_CLOSE_BAD_GATEWAY) ||
           (code >= 3000 && code <= 4999);
}

static void finish_close(WebSocketParser *parser, WebSocketEvent *event) {
    parser->ended = true;
    event->kind = WEBSOCKET_EVENT_CLOSE;
    if (event->size == 0) {
        event->close_code = WEBSOCKET_CLOSE_NO_CODE;
        return;
    }
    event->close_code = event->size >= 2 ? event->data[0] << 8 | event->data[1] : 0;
    if (!is_sendable_close_code(event->close_code)) {
        fail(parser, event, WEBSOCKET_CLOSE_PROTOCOL_ERROR, "invalid close code");
        return;
    }
    event->data += 2;
    event->size -= 2;
    if (!text_is_utf8(event->data, event->size)) {
        fail(parser, event, WEBSOCKET_CLOSE_INVALID_DATA, "the close reason is not UTF-8");
    }
}

// Names the event whose payload has just been completed.
static void finish_event(WebSocketParser *parser, WebSocketEvent *event) {
    switch (frame_opcode(parser)) {
    case WEBSOCKET_CLOSE:
        finish_close(parser, event);
        break;
    case WEBSOCKET_PING:
        event->kind = WEBSOCKET_EVENT_PING;
        break;
    case WEBSOCKET_PONG:
        event->kind = WEBSOCKET_EVENT_PONG;
        break;
    default:
        event->kind = parser->message_opcode == WEBSOCKET_TEXT ? WEBSOCKET_EVENT_TEXT
                                                               : WEBSOCKET_EVENT_BINARY;
        parser->message_opcode = WEBSOCKET_CONTINUATION;
    }
}

static size_t read_payload(WebSocketParser *parser, uint8_t *bytes, size_t available,
                           WebSocketEvent *event) {
    size_t missing = parser->payload_size - parser->payload_read;
    size_t size = available < missing ? available : missing;
    if (parser->role == WEBSOCKET_SERVER) {
        const uint8_t *mask = parser->header + parser->header_size - WEBSOCKET_MASK_BYTES;
        websocket_mask(bytes, size, mask, parser->payload_read);
    }
    parser->payload_read += size;
    if (size == missing) {
        parser->in_payload = false;
        parser->header_size = 0;
    }

    bool is_last_piece = size == missing && (parser->header[0] & FINAL_BIT);
    if (!is_control(parser) && parser->message_opcode == WEBSOCKET_TEXT &&
        (!continue_utf8(parser, bytes, size) || (is_last_piece && parser->utf8.missing > 0))) {
        fail(parser, event, WEBSOCKET_CLOSE_INVALID_DATA, "the text is not UTF-8");
        return size;
    }

    Buffer *pieces = is_control(parser) ? &parser->control : &parser->message;
    if (!is_last_piece) {
        buffer_append(pieces, bytes, size);
        return size;
    }
    if (pieces->size == 0) {
        event->data = bytes;
        event->size = size;
    } else {
        buffer_append(pieces, bytes, size);
        event->storage = *pieces;
        event->data = pieces->data;
        event->size = pieces->size;
        *pieces = (Buffer){0};
    }
    finish_event(parser, event);
    return size;
}

size_t websocket_parse(WebSocketParser *parser, uint8_t *bytes, size_t size,
                       WebSocketEvent *event) {
    *event = (WebSocketEvent){0};
    if (parser->ended) {
        return size;
    }
    size_t used = 0;
    while (used < size && event->kind == WEBSOCKET_EVENT_NONE) {
        if (!parser->in_payload) {
            read_header_byte(parser, bytes[used++], event);
        }
        if (parser->in_payload) {
            used += read_payload(parser, bytes + used, size - used, event);
        }
    }
    return used;
}
