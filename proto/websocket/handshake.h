// The keys of the WebSocket opening handshake.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WEBSOCKET_NONCE_BYTES = 16,
    WEBSOCKET_KEY_BYTES = 25, // Both text sizes count the NUL.
    WEBSOCKET_ACCEPT_BYTES = 29
};

// A client's Sec-WebSocket-Key, from random bytes.
void websocket_client_key(const uint8_t nonce[WEBSOCKET_NONCE_BYTES],
                          char key[WEBSOCKET_KEY_BYTES]);

// The Sec-WebSocket-Accept that answers `key`. False unless `key` is 16 bytes in base64.
bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_BYTES]);
