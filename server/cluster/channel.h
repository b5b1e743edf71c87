// Bytes to and from one other node, in order and once each. Plain NATS loses what is in flight when
// a server dies, so each parcel is numbered, and kept until it is acknowledged.
//
// It is given the time and a way to transmit, and owns neither.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

enum {
    CHANNEL_RESEND_MS = 400,
    CHANNEL_MAX_UNACKNOWLEDGED_BYTES = 64 << 20
};

typedef struct Stamp {
    uint64_t serial;       // From 1. 0 when there is no parcel, only an acknowledgement.
    uint64_t acknowledged; // The last that its sender has received.
} Stamp;

typedef struct Channel {
    void (*transmit)(void *context, Stamp stamp, const Buffer *bytes);
    void *context;

    Buffer filling; // Append to this, and flush.
    struct Parcel *oldest, *newest;
    size_t unacknowledged_bytes;
    uint64_t sent, received;
    uint64_t waiting_since_ms;
    bool owes_acknowledgement;
    bool is_broken; // The two ends no longer agree, or the other has stopped taking anything.
} Channel;

void channel_flush(Channel *channel, uint64_t now_ms);

// True if the parcel is the next, and so is to be read.
bool channel_receive(Channel *channel, Stamp stamp, uint64_t now_ms);

// Call often, while the other end is there to hear: acknowledges, and sends again what is overdue.
void channel_tend(Channel *channel, uint64_t now_ms);

void channel_free(Channel *channel);
