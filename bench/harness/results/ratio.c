#include "bench/harness/results/ratio.h"

/* With too few samples for the median's own interval, or only their aggregates, the deviation and
 * the count give one. A single sample gives none. */
static Estimate time_of(const Record *record) {
    const double time = record->metrics.real_time;
    if (!isnan(record->metrics.real_time_low)) {
        return (Estimate){time, fmin(record->metrics.real_time_low, time),
                          fmax(record->metrics.real_time_high, time)};
    }
    const double factor = 1 + margin_of_mean(record->deviation, record->repetitions) / time;
    return (Estimate){time, time / factor, time * factor};
}

/* The squares of independent errors add up. */
static double combined(double first, double second, double drift) {
    return exp(hypot(hypot(log(first), log(second)), log1p(drift)));
}

/* No round shows how the machine will have drifted by the next run. Within a run, that drift
 * cancels between like kernels, but not between unlike ones, so the allowance grows with the
 * interval's distance from 1. It takes at most half of that distance, and so never changes a
 * verdict. */
static Estimate allow_for_drift(Estimate ratio, Pairing pairing) {
    const double distance = fmax(1, fmax(ratio.low, 1 / ratio.high));
    const double allowance =
        fmin(1 + pairing.drift, pairing.kind == SAME_RUN ? sqrt(distance) : INFINITY);
    return (Estimate){ratio.value, ratio.low / allowance, ratio.high * allowance};
}

Estimate time_ratio(const Record *top, const Record *bottom, Pairing pairing) {
    const Estimate above = time_of(top), below = time_of(bottom);
    const double ratio = above.value / below.value;
    /* Between runs, growing out of the timing loop's overhead is a real change. */
    if (is_near_overhead(top) + is_near_overhead(bottom) > (pairing.kind != SAME_RUN)) {
        return (Estimate){ratio, NAN, NAN};
    }
    const bool is_paired = pairing.kind != SEPARATE_RUNS && !top->unpaired;
    if (is_paired && top->sample_count == bottom->sample_count &&
        top->sample_count >= FEWEST_FOR_INTERVAL) {
        return allow_for_drift(paired_ratio(top->real_times, bottom->real_times, top->sample_count),
                               pairing);
    }
    if (is_paired && pairing.kind == SAME_RUN) {
        return (Estimate){ratio, NAN, NAN};
    }
    return (Estimate){
        ratio, ratio / combined(above.value / above.low, below.high / below.value, pairing.drift),
        ratio * combined(above.high / above.value, below.value / below.low, pairing.drift)};
}

const char *verdict_of(Estimate speedup, double narrow) {
    if (isnan(speedup.low)) {
        return "no verdict";
    }
    if (!holds_one(speedup)) {
        return speedup.low > 1 ? "faster" : "slower";
    }
    return speedup.low >= 1 / (1 + narrow) && speedup.high <= 1 + narrow ? "no difference"
                                                                         : "inconclusive";
}
