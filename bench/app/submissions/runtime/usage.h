/* The time and the memory that the calling process has used so far. */
#pragma once

#include <malloc.h>
#include <sys/resource.h>
#include <time.h>

static inline double seconds_on(clockid_t clock) {
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline double process_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static inline long sleeps_so_far(void) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

/* That malloc() has handed out, and not got back. */
static inline double heap_bytes(void) {
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 heap = mallinfo2();
#else
    const struct mallinfo heap = mallinfo();
#endif
    return (double)heap.uordblks + (double)heap.hblkhd;
}
