// What the connections on one event loop share: a read buffer and a timer.
//
// Each thread that holds connections has one NetLoop. Unless a header says otherwise, an object of
// this module is used only on the thread of its loop.
#pragma once

#include <stdatomic.h>
#include <uv.h>

// Starts zeroed, is shared by all loops and outlives them. Any thread may read it.
typedef struct NetCounters {
    atomic_ullong connections_open;
    atomic_ullong connections_accepted;
    atomic_ullong requests;
    atomic_ullong bytes_in;
    atomic_ullong bytes_out;
    atomic_ullong refused_full;        // Connections over the total cap.
    atomic_ullong refused_per_address; // Connections over one address's cap.
    atomic_ullong refused_requests;    // Malformed, too large or too slow.
    atomic_ullong accept_failures;     // Such as having no file descriptor left.
    atomic_ullong websocket_failures;  // Closed for breaking the protocol or the size limit.
    atomic_ullong websocket_timeouts;
    atomic_ullong websocket_overflows; // Closed for leaving too much unread.
} NetCounters;

typedef struct NetLoop NetLoop;

NetLoop *net_loop_create(uv_loop_t *uv, NetCounters *counters);

// Starts to close every connection still on the loop, WebSockets with code 1001. Once they have
// gone, which their deadlines ensure, nothing here keeps uv_run from returning.
void net_loop_close(NetLoop *loop);

// Call after net_loop_close, once uv_run has returned.
void net_loop_free(NetLoop *loop);
