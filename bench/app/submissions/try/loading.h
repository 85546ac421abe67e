/* Users' compiled code as studies, which the harness then times like any other. Only a confined
 * process may call these. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* Calls `use` on a program of the job's code: the exercise's study with each function as a variant,
 * or else the studies of all the builds together. */
Status with_program(const TryJob *job, Status (*use)(const Program *program, void *state),
                    void *state);

/* Readies this process for the exercise's run() to call this function. Dies if it cannot. */
void load_function(const TryJob *job, const Submission *submission, int32_t threads);
