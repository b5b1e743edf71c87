// Durations, counted by one thread and read by any.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum {
    HISTOGRAM_BOUNDS = 10,
    HISTOGRAM_ONE_TICK = 6 // The index of that bound.
};

// One bound is a tick, so that the share of ticks that ran a whole tick late can be read off.
static const uint64_t histogram_bounds_ns[HISTOGRAM_BOUNDS] = {
    250000, 500000, 1000000, 2000000, 4000000, 8000000, 16666667, 33333333, 100000000, 1000000000};

typedef struct Histogram {
    atomic_ullong counts[HISTOGRAM_BOUNDS + 1]; // Not cumulative. The last has no upper bound.
    atomic_ullong sum_ns;
} Histogram;

static inline void histogram_add(Histogram *histogram, uint64_t duration_ns) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && duration_ns > histogram_bounds_ns[bucket]) {
        bucket++;
    }
    atomic_fetch_add_explicit(&histogram->counts[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&histogram->sum_ns, duration_ns, memory_order_relaxed);
}

// A reading of several histograms. The last count is of everything.
typedef struct HistogramSum {
    uint64_t at_most[HISTOGRAM_BOUNDS + 1];
    uint64_t sum_ns;
} HistogramSum;

void histogram_sum_into(HistogramSum *total, const Histogram *histogram);
