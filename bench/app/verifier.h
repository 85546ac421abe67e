/* Holding every build of a study against one input, and keeping count. */
#pragma once

#include "bench/harness/base/names.h"
#include "bench/harness/measure/forecast.h"

typedef struct {
    Names variants; /* to check; none means all */
    double budget;  /* seconds for one call */
    Forecast forecast;
    size_t cases, checks, skips, failures;
} Checker;

/* Whether an output is right by a known answer. */
typedef struct {
    bool (*holds)(const void *output, const void *answer);
    const void *answer;
} Known;

/* Without a known answer, the first variant that finishes is the reference. */
void check_input(Checker *checker, const gb_study *study, const char *name, const gb_case *of,
                 void *input, Known known);
