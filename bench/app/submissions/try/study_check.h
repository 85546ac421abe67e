/* A study brings its own inputs and checks, so its variants are known only once it has been timed.
 */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/results.h"

/* Adds a submission for each variant in the run, runs it under the sanitizers on each of its cases,
 * and gives it a verdict. */
void check_variants(TryJob *job, const Results *run);
