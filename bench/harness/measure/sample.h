/* One sample: many calls of one runner under one reading of the clock. */
#pragma once

#include "bench/harness/measure/counters.h"
#include "bench/harness/measure/referee.h"

/* The figures are per call. */
typedef struct {
    double seconds, cpu_seconds;
    double vector_operations;
    Counts counts;
    int32_t threads; /* the team really obtained */
} Sample;

/* Adds `part`, times `weight`, to a sample that starts zeroed. Keeps the smaller team. */
void add_sample(Sample *sum, const Sample *part, double weight);

/* Walks the pool from input `first`, and has the referee check the outputs afterwards. */
Sample take_sample(Referee *referee, const Counters *counters, Runner runner, int64_t calls,
                   size_t first);
