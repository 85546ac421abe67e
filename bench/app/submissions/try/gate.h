/* `try --threshold`: each submission against the reference, decided as `compare` decides. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/results/change.h"
#include "bench/harness/results/results.h"

/* The change from the reference's time to this record's. It has no verdict, and does not fail,
 * unless the job has a threshold and the record is another submission's. */
Change change_from_reference(const TryJob *job, Span in_case, const Record *record);

/* Times the submissions again while any change wants samples, and adds those to the run. */
void settle_gate(TryJob *job, Results *run, double first_seconds);

/* Prints each regression and each undecided change, and returns whether there is no regression. */
bool passes_gate(const TryJob *job, const Results *run);
