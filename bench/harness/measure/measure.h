/* A whole run: passes over the cases, with one round of each in every pass. A shared machine
 * changes its ways for seconds at a time, and only samples spread over the run see that. */
#pragma once

#include "bench/harness/base/program.h"
#include "bench/harness/measure/limits.h"
#include "bench/harness/measure/rounds.h"
#include "bench/harness/results/results.h"

typedef struct {
    Method method;
    TimedCase *cases;
    size_t count;
    Forecast forecast;
    double patience, granted_patience; /* seconds for getting quiet times: those left, and all */
    json_t *context;
    double vector_peaks[ISA_COUNT];         /* as isa_names */
    double loop_overhead, clock_resolution; /* seconds */
    bool found_fault;
} Run;

Run run_open(const Program *program, const Plan *plan, Method method);
void run_close(Run *run);

/* Makes pass number `pass` of method.rounds. Stops at an interrupt. An observer that goes case by
 * case gets the whole run in the first pass. */
void run_pass(Run *run, size_t pass, Observer observer);

/* The records of all rounds so far. Says each fault and warning once. */
Results run_results(Run *run);

/* The machine, the build and the studies, with a warning for each thing that spoils timings. It
 * names no host and no path, since result files get published. */
json_t *describe_run(const Program *program, const Plan *plan, Method method);

/* Says it once, and keeps it in the context. */
void warn(json_t *context, const char *format, ...) PRINTF_LIKE(2);
