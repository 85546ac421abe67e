/* The process that supervises a timing or a profile.
 *
 * Theory of operation. A study's main() is a user's code, and it runs in that process. So the
 * process is a confined helper, which hands its results back as a file. Each of its workers is
 * confined again, to a folder of its own, and only a worker loads a submission's function. */
#pragma once

#include "bench/app/submissions/try/try_job.h"
#include "bench/harness/commands/selection.h"

#include <sys/types.h>

#define RUN_FILE "run.json"

/* Keeps each function in the cases that it is timed at, and drops the cases that then have none. */
Plan plan_functions(const TryJob *job, const Arguments *arguments, Scope scope, bool for_profile);

/* Returns the file of that name that the helper left, or NULL. */
const char *ask_helper(const TryJob *job, ProgramUse use, const char *name, int *status);

bool has_functions(const TryJob *job);
