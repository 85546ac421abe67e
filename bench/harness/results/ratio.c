#include "bench/harness/results/ratio.h"

#include <sys/param.h>

const Pairing same_run = {.kind = SAME_RUN, .drift = 0.05, .quiet_drift = 0.02};
const Pairing interleaved_programs = {
    .kind = INTERLEAVED_PROGRAMS, .drift = 0.02, .quiet_drift = 0.01};
const Pairing separate_runs = {.kind = SEPARATE_RUNS, .drift = 0.05, .quiet_drift = 0.03};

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

static Estimate unpaired_ratio(Estimate above, Estimate below, double drift) {
    const double ratio = above.value / below.value;
    return (Estimate){ratio,
                      ratio / combined(above.value / above.low, below.high / below.value, drift),
                      ratio * combined(above.high / above.value, below.value / below.low, drift)};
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
    if (top->quiet != bottom->quiet && (top->shared_times || bottom->shared_times)) {
        const Record shared_top = on_shared_core(top);
        const Record shared_bottom = on_shared_core(bottom);
        return time_ratio(&shared_top, &shared_bottom, pairing);
    }
    if (top->quiet && bottom->quiet) {
        pairing.drift = pairing.quiet_drift;
    }
    const Estimate above = time_of(top), below = time_of(bottom);
    const double ratio = above.value / below.value;
    /* Between runs, growing out of the timing loop's overhead is a real change. */
    if (is_near_overhead(top) + is_near_overhead(bottom) > (pairing.kind != SAME_RUN)) {
        return (Estimate){ratio, NAN, NAN};
    }
    const bool is_paired = pairing.kind != SEPARATE_RUNS && !top->unpaired;
    /* Quiet times are alike whenever they are taken, so any two make a pair. */
    const size_t pairs = top->quiet || top->sample_count == bottom->sample_count
                             ? MIN(top->sample_count, bottom->sample_count)
                             : 0;
    if (is_paired && pairs >= FEWEST_FOR_INTERVAL) {
        const Estimate paired =
            paired_ratio(top->real_times, bottom->real_times, pairs, risk_at_look(pairing.look));
        return allow_for_drift(centred_on(ratio, paired), pairing);
    }
    if (is_paired && pairing.look == 0 && top->quiet && top->shared_count >= FEWEST_FOR_INTERVAL) {
        return allow_for_drift(unpaired_ratio(above, below, 0), pairing);
    }
    if (is_paired && (pairing.kind == SAME_RUN || pairing.look > 0)) {
        return (Estimate){ratio, NAN, NAN};
    }
    return unpaired_ratio(above, below, pairing.drift);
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
