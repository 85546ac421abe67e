/* How a benchmark's time changed between two runs. */
#pragma once

#include "bench/harness/results/results.h"

/* The new time over the old. `paired` says that their rounds were interleaved. `drift` is the
 * fraction by which anything but the code may have moved it, and widens the interval. */
Estimate time_change(const Record *old, const Record *new, bool paired, double drift);

static inline bool is_regression(Estimate change, double threshold) {
    return change.low > 1 && change.value > 1 + threshold;
}
