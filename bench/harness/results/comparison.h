/* What changed between runs. docs/formats.md describes it as JSON. */
#pragma once

#include "bench/harness/results/change.h"
#include "bench/harness/results/results.h"

/* One later run against the first. */
typedef struct {
    const Results *run;
    Change *changes;
    size_t count;
    Names disputes; /* the cases in which the two gave different answers */
    Names notes;    /* the warnings that the two stored, and what could not be checked */
} RunChanges;

typedef struct {
    const Results *runs;
    size_t run_count;
    Criteria criteria;
    RunChanges *later; /* one for each run after the first */
    size_t compared, failures;
    size_t undecided, quiet; /* of those compared */
    size_t lone_samples;     /* of those compared, how many had too few samples for a verdict */
} Comparison;

#define FOR_LATER_RUNS(later_run, comparison)                                                      \
    FOR_EACH(later_run, (comparison)->later, (comparison)->run_count - 1)

/* Holds each later run against the first. Of two runs of `try`, it takes only the user's rows. */
Comparison compare_runs(const Results *runs, size_t count, Criteria criteria);

void write_comparison_json(FILE *stream, const Comparison *comparison);
