/* Decides whether a variant fits a time limit, without waiting long to find out. */
#pragma once

#include "bench/harness/measure/probe.h"

typedef struct {
    const gb_variant *variant;
    double operations, seconds; /* of its largest call so far, as if on one thread */
} Pace;

typedef struct {
    Pace *paces;
    size_t count;
} Forecast;

/* Like probe_call(), but a call that its declared growth puts far past the limit gets only a
 * moment. After PROBE_TOO_SLOW, `seconds` is that prediction, or NAN. */
Probe forecast_probe(Forecast *forecast, Runner runner, const gb_case *of, void *input,
                     void *output, double limit);

void forecast_free(Forecast *forecast);
