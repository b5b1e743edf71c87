// How every contestant, ours or a peer's, takes its turn. This is C and C++ alike.
//
// Each line of standard input is a number of ticks to run. The answer is a line with the CPU time
// that the whole process has used since the last answer, in nanoseconds, and the work it did.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Runs one tick, and returns how many sails, matches or sessions it moved on.
typedef int Tick(void *context);

static inline int64_t clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static inline void turns_take(Tick *tick, void *context) {
    char line[32];
    int64_t before_ns = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    while (fgets(line, sizeof line, stdin)) {
        long work = 0;
        for (long left = strtol(line, NULL, 10); left > 0; left--) {
            work += tick(context);
        }
        int64_t after_ns = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
        printf("%lld %ld\n", (long long)(after_ns - before_ns), work);
        fflush(stdout);
        before_ns = after_ns;
    }
}
