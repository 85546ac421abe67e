/* Hardware counters for this process and the threads that it starts later. */
#pragma once

#include <stdint.h>

typedef enum { CYCLES, INSTRUCTIONS, BRANCH_MISSES, CACHE_MISSES, COUNTER_COUNT } Counter;

typedef struct {
    int descriptors[COUNTER_COUNT]; /* -1 where the kernel refuses */
} Counters;

typedef struct {
    double values[COUNTER_COUNT]; /* NAN where there is no counter */
} Counts;

/* Returns 0 if any counter opened, and otherwise the reason as an errno. */
int counters_open(Counters *counters);
void counters_close(Counters *counters);
Counts counters_read(const Counters *counters);

/* One perf event of any type, or -1. */
int open_event(uint32_t type, uint64_t event);
