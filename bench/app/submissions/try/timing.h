/* Timing and profiling the functions and studies that have been checked.
 *
 * Theory of operation. A study's main() is a user's code, and it runs in the process that
 * supervises the timing. So that process is a confined helper, which hands its results back as a
 * file. Each of its workers is confined again, to a folder of its own, and only a worker loads a
 * submission's function. Under Valgrind, `try` starts afresh inside the helper's confinement, and
 * reads what has been built from a file. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/results.h"

/* The run is empty if there is nothing to time. STATUS_FAILED if the timing itself failed. */
Status time_functions(const TryJob *job, Results *run);
Profile profile_functions(const TryJob *job);

/* Stands for any study on that command line. */
#define STUDY_OPERAND "./"

/* What `try --built FILE --simulate CALLS` does. The job has no submissions yet. */
Status simulate_function(TryJob *job, const char *built);
