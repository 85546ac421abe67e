/* The builds of a user's study as one program, which the harness then times like any other. Only a
 * confined process may call these. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* As the Subject's with_program() and prepare_worker(). */
Status with_studies(const TryJob *job, ProgramUse use, void *state);
double prepare_study_worker(const TryJob *job, Runner runner, const Pool *pool);

/* The build that a variant of this name comes from, or NULL. */
const Submission *build_of_variant(const TryJob *job, const char *name);
