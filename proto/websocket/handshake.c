#include "websocket/handshake.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

#define HANDSHAKE_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

void websocket_client_key(const uint8_t nonce[WEBSOCKET_NONCE_BYTES],
                          char key[WEBSOCKET_KEY_BYTES]) {
    EVP_EncodeBlock((uint8_t *)key, nonce, WEBSOCKET_NONCE_BYTES);
}

bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_BYTES]) {
    size_t digits = strspn(key, BASE64_DIGITS);
    if (digits != WEBSOCKET_KEY_BYTES - sizeof "==" || strcmp(key + digits, "==") != 0) {
        return false;
    }
    char joined[WEBSOCKET_KEY_BYTES + sizeof HANDSHAKE_GUID];
    int size = snprintf(joined, sizeof joined, "%s" HANDSHAKE_GUID, key);
    uint8_t digest[SHA_DIGEST_LENGTH];
    SHA1((const uint8_t *)joined, (size_t)size, digest);
    EVP_EncodeBlock((uint8_t *)accept, digest, sizeof digest);
    return true;
}
