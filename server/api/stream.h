// A WebSocket's first moments, on the main thread: the upgrade, the hello, and the choice of
// worker.
#pragma once

#include "api/server.h"

// Tells a client why its hello was refused, and closes. Call on the connection's thread.
void stream_turn_away(Server *server, WsConnection *ws, const Error *error);
