// Where the handshake ends and the WebSocket begins.
#pragma once

#include "net/internal/connection.h"
#include "net/ws.h"

// Takes over a connection whose "101 Switching Protocols" has been sent.
WsConnection *ws_open(Connection *connection, const WsConfig *config, const char *subprotocol,
                      Address client, const WsHandlers *handlers, void *user);
