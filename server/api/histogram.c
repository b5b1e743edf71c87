#include "api/histogram.h"

void histogram_sum_into(HistogramSum *total, const Histogram *histogram) {
    uint64_t so_far = 0;
    for (int bucket = 0; bucket <= HISTOGRAM_BOUNDS; bucket++) {
        so_far += atomic_load_explicit(&histogram->counts[bucket], memory_order_relaxed);
        total->at_most[bucket] += so_far;
    }
    total->sum_ns += atomic_load_explicit(&histogram->sum_ns, memory_order_relaxed);
}
