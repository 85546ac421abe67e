/* The inputs of one case. Rotating through many keeps the branch predictor from learning one. */
#pragma once

#include "bench/harness/measure/plan.h"

typedef struct {
    const gb_study *study;
    void **inputs;
    size_t count;
    bool borrowed; /* the inputs belong to the plan */
    uint64_t *digests;

    /* One output for each input, in a block that worker processes share. */
    char *outputs;
    size_t *offsets; /* into that block, and then its size */
} Pool;

/* The inputs depend on the case and the seed alone. `count` is how many to generate, or 0 for the
 * usual number. Empty if memory runs out. */
Pool pool_open(const PlannedCase *planned, uint64_t seed, size_t count);
/* A pool that borrows this one input. Dies if memory runs out. */
Pool pool_of_one(const gb_study *study, void **input);
void pool_close(Pool *pool);

/* The mean over the inputs of a study's work() or bytes(), or NAN if that is NULL. */
double pool_mean(const Pool *pool, double (*measure)(const void *input));

/* Zeroed memory that forked children share, or NULL. */
void *share_memory(size_t bytes);
void unshare_memory(void *memory, size_t bytes);
