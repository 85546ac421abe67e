/* Making a failing input small enough to read. */
#pragma once

#include "bench/app/submissions/exercises/problem_inputs.h"

/* Returns a new, small instance that is within the limits and still fails, or else a copy. */
Instance *shrink_instance(const Instance *instance, const Limits *limits, ShrinkGoal goal);
