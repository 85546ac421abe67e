/* What is said beside "accepted": all that the checks could not show. */
#pragma once

#include "bench/app/submissions/check/session.h"
#include "bench/app/submissions/try/try_job.h"

/* Prints that, and puts it into the submission's finding. `race_obstacle` is why races were not
 * checked, or NULL. */
void accept_submission(const TryJob *job, Submission *submission, const TestSession *session,
                       const char *race_obstacle);
