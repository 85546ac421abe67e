#include "bench/harness/measure/pool.h"

#include "bench/harness/base/clock.h"

#include <math.h>

enum { MOST_INPUTS = 256, INPUTS_OF_UNKNOWN_SIZE = 16, POOL_BYTES = 32 << 20 };

/* An input that is too large to keep several of is also too large to learn. */
static size_t wanted_inputs(const gb_study *study, const void *first) {
    if (!study->bytes) {
        return INPUTS_OF_UNKNOWN_SIZE;
    }
    return (size_t)fmax(1, fmin(MOST_INPUTS, POOL_BYTES / study->bytes(first)));
}

static bool add_input(Pool *pool, void *input) {
    void *const output = input ? malloc(output_size(pool->study, input) + 1) : NULL;
    if (output) {
        pool->outputs = grown(pool->outputs, pool->count, sizeof *pool->outputs);
        pool->outputs[pool->count] = output;
        APPEND(pool->inputs, pool->count, input);
    } else if (input && !pool->borrowed) {
        destroy_input(pool->study, input);
    }
    return output != NULL;
}

Pool pool_open(const PlannedCase *planned, uint64_t seed) {
    const gb_study *const study = planned->study;
    Pool pool = {study, .borrowed = planned->input_count > 0};
    for (size_t index = 0; index < planned->input_count; index++) {
        if (!add_input(&pool, planned->inputs[index])) {
            die(STATUS_FAILED, "out of memory");
        }
    }
    const double deadline = wall_seconds() + 1; /* for a slow generator */
    bool wants_more = !pool.borrowed;
    while (wants_more) {
        wants_more =
            add_input(&pool, study->generate(&planned->of, gb_random(&seed), study->data)) &&
            pool.count < wanted_inputs(study, pool.inputs[0]) && wall_seconds() < deadline;
    }
    return pool;
}

void pool_shrink(Pool *pool, size_t count) {
    for (; pool->count > count; pool->count--) {
        free(pool->outputs[pool->count - 1]);
        if (!pool->borrowed) {
            destroy_input(pool->study, pool->inputs[pool->count - 1]);
        }
    }
}

void pool_close(Pool *pool) {
    pool_shrink(pool, 0);
    free(pool->inputs);
    free(pool->outputs);
}

double pool_mean(const Pool *pool, double (*measure)(const void *input)) {
    double sum = measure ? 0 : NAN;
    for (size_t index = 0; measure && index < pool->count; index++) {
        sum += measure(pool->inputs[index]);
    }
    return sum / (double)pool->count;
}
