// Real time, for contestants that must meet the cold caches and wake-ups that a server does.
#pragma once

#include "bench/contestants/turns.h"
#include "os/clock.h"

// Moves a deadline on by one period. One left behind by a pause between turns starts again.
static inline int64_t pace_next(int64_t deadline_ns, int per_second) {
    int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
    int64_t next_ns = deadline_ns + NS_PER_SECOND / per_second;
    return next_ns > now_ns ? next_ns : now_ns;
}

static inline void pace_sleep_until(int64_t deadline_ns) {
    struct timespec deadline = {deadline_ns / NS_PER_SECOND, deadline_ns % NS_PER_SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
}
