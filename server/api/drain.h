// Stopping gently: no session starts, and the server stops once the live ones are over.
#pragma once

#include <stdbool.h>
#include <uv.h>

enum {
    DRAIN_MAX_SECONDS = 3600
};

struct Server;

typedef struct Drain {
    uv_timer_t timer;
    uint64_t deadline_ms; // 0 until it starts.
    bool is_in_haste;     // A node was told to stop: it stays only to hand its matches over.
} Drain;

// Whatever is still live after `seconds` is saved. A second call can only bring that forward.
void drain_start(struct Server *server, int seconds);

// -1 unless it has started.
double drain_seconds_left(const Drain *drain);
