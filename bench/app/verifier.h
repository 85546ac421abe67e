/* Holding every build of a study against one input, and keeping count. */
#pragma once

#include "bench/harness/measure/forecast.h"

typedef struct {
    Names variants; /* to check; none means all */
    double budget;  /* seconds for one call */
    Forecast forecast;
    Names hung;  /* the builds that are not worth waiting for again */
    Names shown; /* the variants whose failure has been shown on a small input */
    size_t cases, checks, skips, failures;
} Verifier;

typedef struct {
    const char *name;
    gb_case of;
    void *input;
    KnownAnswer known; /* without one, the first variant that finishes is the reference */
    bool may_be_hard;  /* so that taking far longer than predicted is no sign of a hang */
} Check;

void verify_input(Verifier *verifier, const gb_study *study, Check check);
