/* The bytes per second of an exercise's functions, which are shown only where they can be true. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* A rate counts the arrays alone, and the working set also what make() and prepare() allocated. */
void correct_rates(const TryJob *job, Results *run);

/* Why some rows of this case have no rate, or NULL. */
const char *early_exit_text(const TryJob *job, Span in_case);
