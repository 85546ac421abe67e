/* The conditions of a run: recorded in its context, with a warning for each that spoils timings. */
#pragma once

#include "bench/harness/base/command.h"
#include "bench/harness/measure/measure.h"

/* Starts the results with their context, and measures the machine's limits. */
Bench bench_open(const Program *program, const Plan *plan, Method method);
void bench_close(Bench *bench);

/* Warns of what is wrong with the machine, the build or the method. */
void warn_of_conditions(Bench *bench, const Plan *plan);

/* Warns of samples that are too short, or had fewer threads than were asked for. */
void warn_of_sample(Bench *bench, const Record *record, int32_t wanted_threads);
