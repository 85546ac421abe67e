/* Knows the right output for each input of a pool, and which variants gave a wrong one.
 *
 * The most trusted variant is usually too slow for a whole pool. So each variant, in ladder order,
 * answers as many inputs as it can in a moment, and the most trusted settles any dispute. */
#pragma once

#include "bench/harness/measure/forecast.h"
#include "bench/harness/measure/pool.h"

typedef struct {
    Pool *pool;
    const gb_case *of;
    Forecast *forecast;
    double call_limit;
    const gb_variant *arbiter;  /* the most trusted variant that is fast enough, or NULL */
    void **expected;            /* for each input */
    const gb_variant **authors; /* of each expected output */
    size_t input_count;         /* of those two arrays */
    char **faults;              /* for each of the study's variants: what it did wrong, or NULL */
    Probe **probes;             /* for each of the study's variants on one thread, once made */
} Referee;

/* May shrink a generated pool to the inputs that it could answer. */
Referee referee_open(Pool *pool, const gb_case *of, Forecast *forecast, double call_limit);
void referee_close(Referee *referee);

/* Tries the runner on the first input in a child process. A crash counts as a fault. */
Probe referee_probe(Referee *referee, Runner runner);

/* Checks the output that the variant left in the pool for this input. */
void referee_check(Referee *referee, const gb_variant *variant, size_t input, bool succeeded);

const char *fault_of(const Referee *referee, const gb_variant *variant);
