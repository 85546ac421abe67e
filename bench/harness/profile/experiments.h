/* Where a call's time goes, found by taking a cause away and timing what is left.
 *
 * Memory: the same calls, with each input read into the cache just before. An input that is too
 * large for the cache gives way to two smaller ones, whose times are extended to the real size.
 * Branches: small inputs that the CPU sees for the first time, against the same ones after it has
 * solved each many times. The core is what remains. All the timings take turns. */
#pragma once

#include "bench/harness/measure/plan.h"
#include "bench/harness/profile/evidence.h"

typedef struct {
    double memory, branches; /* fractions of the time; NAN where no experiment could be made */
    bool is_too_noisy;       /* they were made, but their rounds disagree */
    Bottleneck
        overruled_by; /* where they left a slow core that only misses or mispredicts explain */
    bool leaves_l1; /* the data in cache still misses the first level, so `memory` is a lower limit
                     */
    gb_case cached, learnt; /* the smaller sizes that were used, or else all zeros */
} Shares;

/* `timing` is the variant's usual one on this case. */
Shares run_experiments(const PlannedCase *planned, Runner runner, const Record *timing,
                       uint64_t seed);
