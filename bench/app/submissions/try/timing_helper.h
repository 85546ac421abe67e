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

/* A folder for one helper to work in. */
const char *make_helpers_folder(void);
/* Where the helper that works in this folder has its file of that name, or NULL. */
const char *helpers_file(const char *folder, const char *name);

/* For a process from start_helper(). It calls `use` on the job's program, with the job as state. */
_Noreturn void be_timing_helper(const TryJob *job, const char *folder, ProgramUse use);
/* Returns its status, as waitpid() gives it. Exits if the helper has refused the options. */
int await_timing_helper(pid_t helper);
/* What to say of a helper that a signal has ended. */
const char *ending_outside_calls(int status);

/* All of the above for a lone helper. Returns the file of that name that it left, or NULL. */
const char *ask_helper(const TryJob *job, ProgramUse use, const char *name, int *status);
