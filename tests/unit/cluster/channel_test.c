#include "cluster/channel.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    IN_FLIGHT = 32,
    MESSAGES = 2000
};

typedef struct Flight {
    bool is_used;
    Stamp stamp;
    int value;
} Flight;

// One direction of a network that loses, repeats and reorders.
typedef struct End {
    Channel channel;
    Flight flights[IN_FLIGHT];
    uint32_t noise;
    int received;
} End;

static uint32_t draw(End *end, uint32_t limit) {
    end->noise = end->noise * 1664525 + 1013904223;
    return (end->noise >> 8) % limit;
}

static void transmit(void *context, Stamp stamp, const Buffer *bytes) {
    End *end = context;
    Flight flight = {.is_used = true, .stamp = stamp};
    memcpy(&flight.value, buffer_text(bytes), bytes->size);
    end->flights[draw(end, IN_FLIGHT)] = flight;
}

static void deliver(End *from, End *to, uint64_t now_ms) {
    for (int i = 0; i < IN_FLIGHT; i++) {
        Flight *flight = &from->flights[i];
        if (flight->is_used && channel_receive(&to->channel, flight->stamp, now_ms)) {
            cr_assert_eq(flight->value, to->received++);
        }
        flight->is_used &= draw(from, 2);
    }
}

Test(channel, delivers_everything_once_and_in_order_over_a_bad_network) {
    End ends[2] = {{.noise = 1}, {.noise = 2}};
    int sent[2] = {0};
    for (uint64_t now_ms = 0; now_ms < 10000000; now_ms += 100) {
        for (int i = 0; i < 2; i++) {
            Channel *channel = &ends[i].channel;
            channel->transmit = transmit;
            channel->context = &ends[i];
            while (sent[i] < MESSAGES && sent[i] - ends[1 - i].received < 8) {
                buffer_append(&channel->filling, &sent[i], sizeof(int));
                sent[i]++;
                channel_flush(channel, now_ms);
            }
            channel_tend(channel, now_ms);
            deliver(&ends[i], &ends[1 - i], now_ms);
        }
    }
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(ends[i].received, MESSAGES);
        cr_assert(ends[i].channel.unacknowledged_bytes == 0 && !ends[i].channel.is_broken);
    }
}

static void lose(void *context, Stamp stamp, const Buffer *bytes) {
    (void)context, (void)stamp, (void)bytes;
}

Test(channel, breaks_rather_than_hold_too_much) {
    Channel channel = {.transmit = lose};
    int megabytes = 0;
    for (; !channel.is_broken; megabytes++) {
        buffer_extend(&channel.filling, 1 << 20);
        channel_flush(&channel, 0);
    }
    cr_assert_eq(megabytes, (CHANNEL_MAX_UNACKNOWLEDGED_BYTES >> 20) + 1);
    channel_free(&channel);
}

Test(channel, breaks_if_told_of_parcels_that_it_never_sent) {
    Channel channel = {.transmit = lose};
    cr_assert_not(channel_receive(&channel, (Stamp){.serial = 9, .acknowledged = 4}, 0));
    cr_assert(channel.is_broken);
}
