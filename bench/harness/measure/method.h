/* How each case is timed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t rounds;
    size_t fewest_quiet_rounds; /* that can stand for all, if they agree */
    double sample_seconds;
    int64_t sample_calls; /* 0 to calibrate */

    double warm_up_seconds; /* at least, in each fresh process */
    double spare_seconds;   /* for waiting for a quiet core, beyond a share of the run's time */
    double budget;          /* seconds for one entry in one case */
    uint64_t seed;
    bool measures_clock; /* beside each sample, for the cycles where there is no counter */
} Method;

/* The longest call that keeps an entry within the budget. The trial makes two calls, and each round
 * one to warm up. */
static inline double call_limit(const Method *method) {
    const double calls = method->sample_calls ? (double)method->sample_calls : 1;
    return method->budget / ((double)method->rounds * (calls + 1) + 2);
}
