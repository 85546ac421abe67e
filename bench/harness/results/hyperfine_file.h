/* The JSON that hyperfine exports. */
#pragma once

#include "bench/harness/base/names.h"
#include "bench/harness/results/statistics.h"

/* The name and the median time of each command. */
typedef struct {
    Names names;
    Estimate *seconds;
    size_t count;
} Timings;

/* False, after a message, if the file is damaged. Free the timings either way. */
bool read_timings(const char *path, Timings *timings);
void timings_free(Timings *timings);
