#include "bench/harness/results/change.h"

#include "bench/harness/results/analysis.h"

Estimate time_change(const Record *old, const Record *new, bool paired, double drift) {
    const Estimate change = sampled_ratio(new, old);
    if (is_near_overhead(old) && is_near_overhead(new)) {
        return (Estimate){change.value, NAN, NAN};
    }
    if (paired && !isnan(change.low)) {
        return (Estimate){change.value, change.low / (1 + drift), change.high * (1 + drift)};
    }
    return unpaired_ratio(new, old, drift);
}
