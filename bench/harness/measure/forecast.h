/* The trial: a variant's first calls on a case, which find out whether it fits a time limit without
 * waiting long. */
#pragma once

#include "bench/harness/measure/cross_check.h"

typedef struct {
    const gb_variant *variant;
    double operations, seconds; /* of its largest call so far, on one thread */
    double set_up_seconds;      /* how much longer a first call was seen to take */
} Observation;

typedef struct {
    Observation *observations;
    size_t count;
} Forecast;

typedef struct {
    bool fits;
    double seconds;     /* of a call; if it does not fit, a prediction or NAN */
    double peak_memory; /* bytes beyond the input and output */
    double exceeds;     /* if it does not fit: the seconds that a call was seen to take at least */
} Trial;

/* The seconds of a call by the variant's declared growth, or NAN. */
double predict(const Forecast *forecast, Runner runner, const gb_case *of);

/* Makes the fresh worker's first call. With `repeat`, a second one is timed, so that lazy set-up
 * does not count. A call that is predicted far past the limit gets only a moment. */
Trial run_trial(Forecast *forecast, CrossCheck *check, Worker *worker, double limit, bool repeat);
/* The same in a worker that is started and ended for it. */
Trial run_trial_afresh(Forecast *forecast, CrossCheck *check, Runner runner, double limit,
                       bool repeat);
