/* One build of a user's study as a program, which the harness then times like any other. Only a
 * confined process may call these. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* As the Subject's with_program() and prepare_worker(). They load the job's build, and no other. */
Status with_study(const TryJob *job, ProgramUse use, void *state);
double prepare_study_worker(const TryJob *job, Runner runner, const Pool *pool);
