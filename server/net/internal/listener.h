// A listening TCP socket.
#pragma once

#include "net/address.h"
#include "net/loop.h"

typedef struct Listener Listener;

// Takes over `fd`, which is non-blocking and has TCP_NODELAY.
typedef void ListenerHandler(void *user, int fd, Address peer);

Listener *listener_start(uv_loop_t *loop, const char *host_and_port, NetCounters *counters,
                         ListenerHandler *handler, void *user, Error *error);
const char *listener_address(const Listener *listener);
void listener_close(Listener *listener);
