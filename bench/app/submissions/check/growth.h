/* Whether a function's work grows with the size of its input. One that compares two arrays stops at
 * the first difference, so on random inputs its bytes per second would be nonsense. */
#pragma once

#include "bench/app/submissions/check/check.h"

/* Sets the traits' early shapes, and their longest shape. */
void find_early_shapes(const TestSession *session, Reach reach, Traits *traits);
