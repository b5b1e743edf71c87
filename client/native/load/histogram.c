#include "load/histogram.h"

#include <math.h>

void histogram_add(Histogram *histogram, uint64_t duration_us) {
    int shift = 0;
    while (duration_us >> shift >= 2 * HISTOGRAM_STEPS) {
        shift++;
    }
    histogram->buckets[shift * HISTOGRAM_STEPS + (duration_us >> shift)]++;
    histogram->count++;
    if (duration_us > histogram->longest_us) {
        histogram->longest_us = duration_us;
    }
}

double histogram_quantile_ms(const Histogram *histogram, double share) {
    uint64_t wanted = (uint64_t)ceil(share * (double)histogram->count);
    int bucket = 0;
    for (uint64_t seen = histogram->buckets[0]; seen < wanted; seen += histogram->buckets[bucket]) {
        bucket++;
    }
    int shift = bucket < HISTOGRAM_STEPS ? 0 : bucket / HISTOGRAM_STEPS - 1;
    double bucket_top_us = ldexp(bucket - shift * HISTOGRAM_STEPS + 1, shift) - 1;
    return fmin(bucket_top_us, (double)histogram->longest_us) / 1000;
}
