/* Timing the submissions that are whole programs, beside gridbench's own. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/results.h"

/* Adds their records to the run's races. */
void time_programs(const TryJob *job, Results *run);
