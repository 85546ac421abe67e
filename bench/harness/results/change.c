#include "bench/harness/results/change.h"

#include "bench/harness/results/analysis.h"

/* With too few samples for an interval, their range stands in. */
static Estimate time_of(const Record *record) {
    const Metrics *const metrics = &record->metrics;
    Estimate time = {metrics->real_time, fmin(metrics->real_time_low, metrics->real_time),
                     fmax(metrics->real_time_high, metrics->real_time)};
    for (size_t index = 0; isnan(metrics->real_time_low) && index < record->sample_count; index++) {
        time.low = fmin(time.low, record->real_times[index]);
        time.high = fmax(time.high, record->real_times[index]);
    }
    return time;
}

/* Independent errors add in quadrature. */
static double combined(double first, double second, double drift) {
    return exp(hypot(hypot(log(first), log(second)), log1p(drift)));
}

Estimate time_change(const Record *old, const Record *new, bool paired, double drift) {
    const Estimate change = speedup_over(new, old);
    if (is_near_overhead(old) && is_near_overhead(new)) {
        return (Estimate){change.value, NAN, NAN};
    }
    if (paired && !isnan(change.low)) {
        return (Estimate){change.value, change.low / (1 + drift), change.high * (1 + drift)};
    }
    const Estimate before = time_of(old), after = time_of(new);
    return (Estimate){
        change.value,
        change.value / combined(after.value / after.low, before.high / before.value, drift),
        change.value * combined(after.high / after.value, before.value / before.low, drift)};
}
