/* How a submission's builds are started. */
#pragma once

#include "bench/app/submissions/build/submission.h"

Confinement confinement_of(const Submission *submission);

/* `exercise` is NULL for a study. NULL where there is no such build. */
Launch *launch_for(const Submission *submission, const Exercise *exercise, BuildKind kind);
