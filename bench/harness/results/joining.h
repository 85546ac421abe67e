/* One run from those of several programs that took turns, and whose variants have different names.
 */
#pragma once

#include "bench/harness/results/results.h"

/* The first run describes the machine and the build, and has the baseline of each of its cases. Its
 * context becomes the result's. */
Results join_runs(const Results *runs, size_t count);
