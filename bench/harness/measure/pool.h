/* The inputs of one case. Rotating through many keeps the branch predictor from learning one. */
#pragma once

#include "bench/harness/measure/plan.h"

typedef struct {
    const gb_study *study;
    void **inputs;
    void **outputs; /* one for each input */
    size_t count;
    bool borrowed; /* the inputs came from --input, and belong to the plan */
} Pool;

/* Empty if memory runs out. */
Pool pool_open(const PlannedCase *planned, uint64_t seed);

/* Drops all but the first `count` inputs. */
void pool_shrink(Pool *pool, size_t count);
void pool_close(Pool *pool);

/* The mean over the inputs of a study's work() or bytes(), or NAN if that is NULL. */
double pool_mean(const Pool *pool, double (*measure)(const void *input));
