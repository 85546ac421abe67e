/* Timing many calls of one runner. This is the code that runs in a worker process. */
#pragma once

#include "bench/harness/base/system.h"
#include "bench/harness/measure/pool.h"
#include "bench/harness/measure/quiet/pauses.h"
#include "bench/harness/measure/team.h"

/* The figures are per call. */
typedef struct {
    double seconds; /* of its own time */
    double cpu_seconds;
    double seconds_with_reset;
    double waiting_seconds;   /* for a CPU, by the thread that waited longest */
    double yardstick_seconds; /* of the probe's additions, just after the calls */
    double vector_operations;
    double counts[COUNTER_COUNT]; /* NAN where there is no counter */
    int32_t threads;              /* the team really obtained */
    bool does_more_than_compute;  /* a call slept, or other threads or processes helped it */
} Sample;

/* Adds `part`, times `weight`, to a sample that starts zeroed. Keeps the smaller team. */
void add_sample(Sample *sum, const Sample *part, double weight);
/* Makes the mean of some calls the mean of those and some more. */
void blend_sample(Sample *mean, int64_t calls, const Sample *more, int64_t more_calls);

typedef struct {
    const Pool *pool;
    Runner runner;
    Team team;
    Counters counters;
    double clock_cost; /* seconds that reading the clock adds to a stretch of calls */
    Pauses *pauses;    /* NULL unless the calls are to get ticks */
    void **outputs;
    double *vector_operations; /* of the latest call on each input */
} Sampler;

Sampler sampler_open(const Pool *pool, Runner runner, int32_t home_cpu);

/* What follows the calls on an input: the study's collect() and reset(), if it has them. */
void tidy_input(const Sampler *sampler, size_t input);

/* Walks the pool from input `first`, and stops early after `soft_limit` seconds, unless that is 0.
 * Returns how many calls it made, or 0 if one failed. */
int64_t take_sample(Sampler *sampler, int64_t calls, size_t first, double soft_limit,
                    Sample *sample);

/* How a call finds its input. All but the first time each call alone, for an experiment. */
typedef enum {
    USUAL_CALLS,
    COLD_CALLS,   /* as the rotation through the pool leaves it */
    WARM_CALLS,   /* just read, so that it is in the cache */
    LEARNT_CALLS, /* just solved many times, so that the CPU knows its branches too */
} CallState;

/* Whether the study lets an input be read without a call. */
static inline bool can_warm_inputs(const gb_study *study) {
    return study->digest || study->reset || !study->destroy;
}

/* As take_sample(), for the other states. */
int64_t take_single_calls(Sampler *sampler, int64_t calls, size_t first, CallState state,
                          Sample *sample);

/* The seconds that the timing loop takes for a call that does nothing. */
double measure_loop_overhead(void);
