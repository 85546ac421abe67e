/* The parts of a job that each need a timing helper of their own.
 *
 * A function is only loaded by a worker, so one helper serves them all. A study's main() must run
 * in the helper, and two builds in one process would share their libraries and what main() sets up.
 * So each build of a study is a part. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

typedef struct {
    TryJob *items;
    size_t count;
} Parts;

/* None if there is nothing to time. With --variant, only the builds that it names, in its order. */
Parts parts_of(const TryJob *job);

/* The build that a variant of this name comes from, or NULL. */
const Submission *build_of_variant(const TryJob *job, const char *name);
