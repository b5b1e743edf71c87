#include "websocket/frame.h"

#include "base/text.h"

#include <string.h>

size_t websocket_write_header(uint8_t header[WEBSOCKET_MAX_HEADER_BYTES], WebSocketOpcode opcode,
                              size_t size, const uint8_t *mask) {
    int length_bytes = 0;
    header[0] = (uint8_t)(0x80 | opcode);
    if (size < 126) {
        header[1] = (uint8_t)size;
    } else if (size <= UINT16_MAX) {
        header[1] = 126;
        length_bytes = 2;
    } else {
        header[1] = 127;
        length_bytes = 8;
    }
    size_t used = 2;
    for (int i = length_bytes - 1; i >= 0; i--) {
        header[used++] = (uint8_t)((uint64_t)size >> (8 * i));
    }
    if (mask) {
        header[1] |= 0x80;
        memcpy(header + used, mask, WEBSOCKET_MASK_BYTES);
        used += WEBSOCKET_MASK_BYTES;
    }
    return used;
}

void websocket_append_frame(Buffer *out, WebSocketOpcode opcode, const void *payload, size_t size,
                            const uint8_t *mask) {
    uint8_t header[WEBSOCKET_MAX_HEADER_BYTES];
    buffer_append(out, header, websocket_write_header(header, opcode, size, mask));
    buffer_append(out, payload, size);
    if (mask) {
        websocket_mask(out->data + out->size - size, size, mask, 0);
    }
}

void websocket_append_close(Buffer *out, int code, const char *reason, const uint8_t *mask) {
    char payload[WEBSOCKET_MAX_CONTROL_BYTES + 1] = {(char)(code >> 8), (char)code};
    text_copy(payload + 2, sizeof payload - 2, reason);
    size_t size = code == WEBSOCKET_CLOSE_NO_CODE ? 0 : 2 + strlen(payload + 2);
    websocket_append_frame(out, WEBSOCKET_CLOSE, payload, size, mask);
}

void websocket_mask(uint8_t *bytes, size_t size, const uint8_t *mask, size_t offset) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= mask[(offset + i) % WEBSOCKET_MASK_BYTES];
    }
}
