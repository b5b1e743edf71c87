#include "net/internal/gate.h"

#include "base/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct GateTally {
    Address subscriber;
    int count;
};

struct Gate {
    pthread_mutex_t lock;
    NetCounters *counters;
    int max_total;
    int max_per_address;
    int total;
    bool closed;
    void *tallies; // A tsearch tree, which no choice of addresses can slow down.
};

static int compare_tallies(const void *a, const void *b) {
    return memcmp(&((const GateTally *)a)->subscriber, &((const GateTally *)b)->subscriber,
                  sizeof(Address));
}

Gate *gate_create(int max_total, int max_per_address, NetCounters *counters) {
    Gate *gate = memory_alloc(1, sizeof *gate);
    pthread_mutex_init(&gate->lock, NULL);
    gate->counters = counters;
    gate->max_total = max_total;
    gate->max_per_address = max_per_address;
    return gate;
}

static void unlock_and_free_if_done(Gate *gate) {
    bool done = gate->closed && gate->total == 0;
    pthread_mutex_unlock(&gate->lock);
    if (done) {
        pthread_mutex_destroy(&gate->lock);
        free(gate);
    }
}

void gate_close(Gate *gate) {
    pthread_mutex_lock(&gate->lock);
    gate->closed = true;
    unlock_and_free_if_done(gate);
}

bool gate_admit(Gate *gate, GateTicket *ticket) {
    pthread_mutex_lock(&gate->lock);
    bool admitted = gate->total < gate->max_total;
    if (admitted) {
        gate->total++;
        gate->counters->connections_open++;
        gate->counters->connections_accepted++;
        *ticket = (GateTicket){.gate = gate};
    } else {
        gate->counters->refused_full++;
    }
    pthread_mutex_unlock(&gate->lock);
    return admitted;
}

static GateTally *find_or_add_tally(Gate *gate, Address subscriber) {
    GateTally *fresh = memory_alloc(1, sizeof *fresh);
    fresh->subscriber = subscriber;
    GateTally **found = tsearch(fresh, &gate->tallies, compare_tallies);
    if (!found) {
        abort(); // Out of memory, as in memory_alloc.
    }
    GateTally *tally = *found;
    if (tally->count > 0) {
        free(fresh);
    }
    return tally;
}

bool gate_charge(GateTicket *ticket, Address address) {
    Gate *gate = ticket->gate;
    if (ticket->tally || gate->max_per_address == 0) {
        return true;
    }
    pthread_mutex_lock(&gate->lock);
    GateTally *tally = find_or_add_tally(gate, address_subscriber(address));
    if (tally->count < gate->max_per_address) {
        tally->count++;
        ticket->tally = tally;
    } else {
        gate->counters->refused_per_address++;
    }
    pthread_mutex_unlock(&gate->lock);
    return ticket->tally != NULL;
}

void gate_release(GateTicket *ticket) {
    Gate *gate = ticket->gate;
    if (!gate) {
        return;
    }
    pthread_mutex_lock(&gate->lock);
    if (ticket->tally && --ticket->tally->count == 0) {
        tdelete(ticket->tally, &gate->tallies, compare_tallies);
        free(ticket->tally);
    }
    gate->total--;
    gate->counters->connections_open--;
    unlock_and_free_if_done(gate);
    *ticket = (GateTicket){0};
}
