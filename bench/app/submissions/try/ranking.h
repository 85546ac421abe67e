/* Where the submissions stand, once they are checked and timed. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/results.h"

/* Takes the times of those that failed out of the run, and lists them in it as failed. */
void strike_failures(const TryJob *job, Results *run);

/* For each case a table, and then a sentence on each of the user's best rows. */
void print_cases(const TryJob *job, const Results *run);
/* The subject's tables, and then those who were not accepted. */
void print_ranking(const TryJob *job, const Results *run);

/* A row for each submission, rung, input and thread count: the fastest first, then whole programs,
 * then failures. */
json_t *describe_ranking(const TryJob *job, const Results *run);
