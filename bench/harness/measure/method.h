/* How each case is timed. */
#pragma once

#include "bench/harness/base/command.h"

typedef struct {
    size_t rounds;
    double sample_seconds;
    int64_t sample_calls; /* 0 to calibrate */
    double budget;        /* seconds for one entry in one case */
    uint64_t seed;
} Method;

Method choose_method(const Arguments *arguments);

/* The longest call that keeps an entry within the budget. */
double call_limit(const Method *method);
