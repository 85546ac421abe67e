/* Profiling the functions and studies that have been timed. Under Valgrind, `try` starts afresh
 * inside the helper's confinement, and reads what has been built from a file. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

Profile profile_functions(const TryJob *job);

/* Stands for any study on that command line. */
#define STUDY_OPERAND "./"

/* What `try --built FILE --simulate CALLS` does. The job has no submissions yet. */
Status simulate_function(TryJob *job, const char *built);
