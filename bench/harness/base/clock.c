#include "bench/harness/base/clock.h"

#include <math.h>
#include <stdint.h>
#include <time.h>

static double read_clock(clockid_t clock, time_t origin) {
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (double)(now.tv_sec - origin) + 1e-9 * (double)now.tv_nsec;
}

/* Counts from the first call: after months of uptime, a double would lose the nanoseconds. */
double wall_seconds(void) {
    static time_t origin;
    if (!origin) {
        origin = (time_t)read_clock(CLOCK_MONOTONIC, 1);
    }
    return read_clock(CLOCK_MONOTONIC, origin);
}

double cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID, 0);
}

double thread_cpu_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID, 0);
}

double clock_resolution(void) {
    double least = INFINITY;
    for (int32_t attempt = 0; attempt < 16; attempt++) {
        const double start = wall_seconds();
        double step = 0;
        while (step == 0) {
            step = wall_seconds() - start;
        }
        least = fmin(least, step);
    }
    return least;
}
