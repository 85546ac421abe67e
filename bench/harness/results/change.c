#include "bench/harness/results/change.h"

#include "bench/harness/results/analysis.h"

static const double least_drift = 0.05, most_drift = 0.2;

/* Most benchmarks have not changed, so the scatter of their changes is the machine's. A shift that
 * all share is not excused, since a slower build looks just like that. */
double estimate_drift(const Results *old, const Results *new) {
    double *const changes = zeroed(old->count, sizeof *changes);
    size_t count = 0;
    FOR_RECORDS(before, all_records(old)) {
        const Record *const after = find_timed(all_records(new), before->name);
        if (before->fate == TIMED && after) {
            changes[count++] = log(after->metrics.real_time / before->metrics.real_time);
        }
    }
    const double scatter =
        count >= FEWEST_FOR_INTERVAL ? expm1(3 * robust_deviation(changes, count)) : 0;
    free(changes);
    return fmin(fmax(scatter, least_drift), most_drift);
}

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

Estimate time_change(const Record *old, const Record *new, bool paired, double drift) {
    Estimate change = speedup_over(new, old);
    if (!paired || isnan(change.low)) {
        const Estimate before = time_of(old), after = time_of(new);
        change = (Estimate){after.value / before.value, after.low / before.high,
                            after.high / before.low};
    }
    return (Estimate){change.value, change.low / (1 + drift), change.high * (1 + drift)};
}
