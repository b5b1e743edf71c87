#include "cluster/channel.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct Parcel {
    uint64_t serial;
    Buffer bytes;
    struct Parcel *next;
} Parcel;

static void transmit(Channel *channel, const Parcel *parcel) {
    channel->owes_acknowledgement = false;
    channel->transmit(channel->context, (Stamp){parcel->serial, channel->received}, &parcel->bytes);
}

void channel_flush(Channel *channel, uint64_t now_ms) {
    if (channel->filling.size == 0) {
        return;
    }
    Parcel *parcel = memory_alloc(1, sizeof *parcel);
    *parcel = (Parcel){.serial = ++channel->sent, .bytes = channel->filling};
    channel->filling = (Buffer){0};
    if (channel->oldest) {
        channel->newest->next = parcel;
    } else {
        channel->oldest = parcel;
        channel->waiting_since_ms = now_ms;
    }
    channel->newest = parcel;
    channel->unacknowledged_bytes += parcel->bytes.size;
    channel->is_broken |= channel->unacknowledged_bytes > CHANNEL_MAX_UNACKNOWLEDGED_BYTES;
    transmit(channel, parcel);
}

static void drop_oldest(Channel *channel) {
    Parcel *parcel = channel->oldest;
    channel->oldest = parcel->next;
    channel->unacknowledged_bytes -= parcel->bytes.size;
    buffer_free(&parcel->bytes);
    free(parcel);
}

bool channel_receive(Channel *channel, Stamp stamp, uint64_t now_ms) {
    channel->is_broken |= stamp.acknowledged > channel->sent;
    while (channel->oldest && channel->oldest->serial <= stamp.acknowledged) {
        drop_oldest(channel);
        channel->waiting_since_ms = now_ms;
    }
    channel->owes_acknowledgement |= stamp.serial != 0;
    bool is_next = stamp.serial == channel->received + 1;
    channel->received += is_next;
    return is_next;
}

void channel_tend(Channel *channel, uint64_t now_ms) {
    if (channel->oldest && now_ms - channel->waiting_since_ms >= CHANNEL_RESEND_MS) {
        channel->waiting_since_ms = now_ms;
        for (const Parcel *parcel = channel->oldest; parcel; parcel = parcel->next) {
            transmit(channel, parcel);
        }
    }
    if (channel->owes_acknowledgement) {
        transmit(channel, &(Parcel){0});
    }
}

void channel_free(Channel *channel) {
    while (channel->oldest) {
        drop_oldest(channel);
    }
    buffer_free(&channel->filling);
}
