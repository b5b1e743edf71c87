// The client's side of the WebSocket opening handshake.
#pragma once

#include "base/buffer.h"
#include "remote/link.h"
#include "websocket/handshake.h"

enum {
    UPGRADE_MAX_ANSWER_BYTES = 16 * 1024
};

// Asks for a session's stream of packed frames. `accept` is what the answer must then hold.
void upgrade_write_request(const Link *link, const char *id, Buffer *out,
                           char accept[WEBSOCKET_ACCEPT_BYTES]);

// Checks the answer, up to its blank line. The Error's code is "session_not_found", "unreachable"
// if asking again may help, or else "refused".
bool upgrade_check_answer(const char *head, size_t size, const char *accept, Error *error);
