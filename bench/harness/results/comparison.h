/* What changed between runs. docs/formats.md describes it as JSON. */
#pragma once

#include "bench/harness/results/ratio.h"
#include "bench/harness/results/results.h"

typedef struct {
    Pairing pairing;
    bool requires_all;
    double threshold; /* a fraction */
} Criteria;

typedef struct {
    const Results *run;      /* the new one */
    const Record *old, *new; /* one of them may be NULL */
    Estimate ratio;          /* of the new time to the old */
    const char *verdict;
    bool fails;
} Change;

typedef struct {
    const Results *runs;
    size_t run_count;
    Criteria criteria;
    Change *changes;
    size_t count, compared, failures;
    size_t lone_samples; /* of those compared, how many had too few samples for a verdict */
} Comparison;

/* Holds each later run against the first. */
Comparison compare_runs(const Results *runs, size_t count, Criteria criteria);
void write_comparison_json(FILE *stream, const Comparison *comparison);
