/* What changed between runs: as JSON, which docs/formats.md describes, and as tables of that. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/results/results.h"

typedef struct {
    bool paired, requires_all;
    double threshold, drift; /* fractions */
} Criteria;

/* Holds each later run against the first. */
json_t *compare_runs(const Results *runs, size_t count, Criteria criteria);
void write_comparison(FILE *stream, const Style *style, const json_t *comparison);
