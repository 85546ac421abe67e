/* From a planned case to its records. */
#pragma once

#include "bench/harness/measure/limits.h"
#include "bench/harness/measure/rounds.h"
#include "bench/harness/results/results.h"

/* What lasts from one case of a run to the next. */
typedef struct {
    Method method;
    Results results;
    Forecast forecast;
    Counters counters;
    double vector_peaks[ISA_COUNT]; /* as isa_names */
    double clock_resolution;
    bool found_fault;
} Bench;

/* Adds a record for each entry, or none if the run is interrupted. */
void measure_case(Bench *bench, const PlannedCase *planned, Observer observer);
