/* Building and checking the submissions of a job. */
#pragma once

#include "bench/app/submissions/try/helpers.h"

/* These skip a submission that has failed, and print each new finding, in order. */
void build_all(const TryJob *job, Submission *first, size_t count);
void check_all(const TryJob *job, Submission *first,
               size_t count); /* builds them too, if need be */

/* Gives a fault that the timing found its verdict and its input, as the checks would have. */
void explain_timing_fault(const TryJob *job, Submission *submission, const Record *record);
