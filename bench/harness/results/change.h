/* How a benchmark's time changed between two runs. */
#pragma once

#include "bench/harness/results/results.h"

/* The fraction by which the machine alone may have moved a time between two runs. */
double estimate_drift(const Results *old, const Results *new);

/* The new time over the old. `paired` says that their rounds were interleaved. The interval is
 * widened by the drift. */
Estimate time_change(const Record *old, const Record *new, bool paired, double drift);

static inline bool is_regression(Estimate change, double threshold) {
    return change.low > 1 && change.value > 1 + threshold;
}
