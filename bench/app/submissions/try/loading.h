/* Users' compiled functions as the variants of a study, which the harness then times like any
 * other. Only a confined process may call these. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

#ifdef __clang__
#define USES_CLANGS_OPENMP true
#else
#define USES_CLANGS_OPENMP false
#endif

/* As the Subject's with_program() and prepare_worker(). */
Status with_functions(const TryJob *job, ProgramUse use, void *state);
double prepare_function_worker(const TryJob *job, Runner runner, const Pool *pool);

/* Lets the worker write only in its own scratch folder. */
void confine_worker(Confinement confinement);

/* These return the library, and die if they cannot. A function's is for the exercise's bind(). */
void *load_build(const Submission *submission);
void *load_function(const Submission *submission, int32_t threads);
