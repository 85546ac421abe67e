/* The three things that `try` takes, and the steps in which they differ. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

extern const Subject problem_subject, exercise_subject, study_subject;
