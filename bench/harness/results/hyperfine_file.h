/* The JSON that hyperfine exports, in its first or its second form. */
#pragma once

#include "bench/harness/results/results.h"

typedef struct {
    char *name;
    char *description, *variant; /* which `race` adds, or NULL */
    double *seconds;
    size_t count;
    bool failed;                         /* some run ended with a status other than 0 */
    double user_seconds, system_seconds; /* of all runs; NAN where hyperfine gave none */
} Timing;

typedef struct {
    Timing *items;
    size_t count;
} Timings;

/* False, after a message, if the file is damaged. Free the timings either way. */
bool read_timings(const char *path, Timings *timings);

/* In hyperfine's first form, which every release reads. */
void write_timings(const char *path, const Timings *timings);
void timing_free(Timing *timing);
void timings_free(Timings *timings);
