// Durations, kept to within 1% in a fixed space. A zeroed Histogram is empty.
#pragma once

#include <stdint.h>

enum {
    HISTOGRAM_STEPS = 128, // In each doubling.
    HISTOGRAM_BUCKETS = 64 * HISTOGRAM_STEPS
};

typedef struct Histogram {
    uint64_t count, longest_us;
    uint64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

void histogram_add(Histogram *histogram, uint64_t duration_us);

// The duration that this share of them did not exceed. A share of 1 gives the longest exactly.
double histogram_quantile_ms(const Histogram *histogram, double share);
