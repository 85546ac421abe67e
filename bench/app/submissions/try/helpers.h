/* Each submission is worked on by a helper process of its own, so several go at once, and whatever
 * memory one needs is gone afterwards. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/record.h"

/* It sets the submission's traits and finding, and prints that finding for a person. */
typedef void (*Task)(const TryJob *job, Submission *submission, const Record *record);

/* Skips the submissions that have failed already. Prints the findings in order. */
void run_helpers(const TryJob *job, Submission *first, size_t count, Task task,
                 const Record *record);

/* Standard output, unless the rows go there. */
FILE *findings_stream(const TryJob *job);
