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

Estimate unpaired_ratio(const Record *top, const Record *bottom, double drift) {
    const Estimate above = time_of(top), below = time_of(bottom);
    const double ratio = above.value / below.value;
    return (Estimate){ratio,
                      ratio / combined(above.value / above.low, below.high / below.value, drift),
                      ratio * combined(above.high / above.value, below.value / below.low, drift)};
}

Estimate sampled_ratio(const Record *slow, const Record *fast) {

    if (slow->sample_count && slow->sample_count == fast->sample_count && !is_near_overhead(slow) &&
        !is_near_overhead(fast)) {
        return paired_ratio(slow->real_times, fast->real_times, slow->sample_count);
    }
    return (Estimate){slow->metrics.real_time / fast->metrics.real_time, NAN, NAN};
}

/* No round shows how the machine will have drifted by the next run. That drift cancels between like
 * kernels, but not between unlike ones, so the allowance grows with the interval's distance from 1.
 * It takes at most half of that distance, and so never changes a verdict. */
static Estimate allow_for_drift(Estimate ratio) {
    const double allowance =
        fmin(1 + MACHINE_DRIFT, sqrt(fmax(1, fmax(ratio.low, 1 / ratio.high))));
    return (Estimate){ratio.value, ratio.low / allowance, ratio.high * allowance};
}

Estimate speedup_over(const Record *slow, const Record *fast) {
    if (slow->unpaired && !isnan(slow->metrics.real_time_low + fast->metrics.real_time_low)) {
        return unpaired_ratio(slow, fast, MACHINE_DRIFT);
    }
    return allow_for_drift(sampled_ratio(slow, fast));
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

const Record *winner_of(Span in_case) {
    const Record *fastest = NULL;
    FOR_RECORDS(record, in_case) {
        if (is_serial(record) &&
            (!fastest || record->metrics.real_time < fastest->metrics.real_time)) {
            fastest = record;
        }
    }
    FOR_RECORDS(record, in_case) {
        if (fastest && is_rung(in_case, record) && is_serial(record)) {
            const Estimate lead = speedup_over(record, fastest);
            if (record == fastest || (holds_one(lead) && lead.value < 1.1)) {
                return record;
            }
        }
    }
    return fastest;
}

/* The first variant that was timed, in its best build: a narrower one would flatter the rest. */
static const Record *choose_baseline(Span in_case) {
    FOR_RECORDS(record, in_case) {
        if (is_rung(in_case, record)) {
            return record;
        }
    }
    return NULL;
}

static double thread_efficiency(Span in_case, const Record *record) {
    FOR_RECORDS(alone, in_case) {
        if (record->threads > 1 && alone->fate == TIMED && alone->threads == 1 &&
            same_build(alone, record)) {
            return speedup_over(alone, record).value / (double)record->threads;
        }
    }
    return NAN;
}

void compare_within_case(Record *records, size_t count) {
    const Span in_case = {records, records + count};
    const Record *const baseline = choose_baseline(in_case);
    for (Record *record = records; baseline && record < records + count; record++) {
        if (record->fate == TIMED) {
            const Estimate speedup = speedup_over(baseline, record);
            record->baseline = baseline->name;
            record->metrics.speedup = speedup.value;
            record->metrics.speedup_low = speedup.low;
            record->metrics.speedup_high = speedup.high;
            record->metrics.thread_efficiency = thread_efficiency(in_case, record);
        }
    }
}

static void fit_record(Span problem, Record *record) {
    const size_t room = (size_t)(problem.end - problem.begin);
    double *const sizes = zeroed(3 * room, sizeof *sizes);
    double *const operations = sizes + room, *const times = operations + room;
    size_t count = 0;
    FOR_RECORDS(other, problem) {
        if (other->fate == TIMED && same_sweep(other, record) && same_build(other, record) &&
            other->threads == record->threads) {
            sizes[count] = (double)other->rows * (double)(other->columns ? other->columns : 1);
            operations[count] = other->metrics.operations;
            times[count++] = other->metrics.real_time;
        }
    }
    record->metrics.size_exponent = fitted_exponent(sizes, times, count);
    if (isfinite(record->metrics.size_exponent) && record->metrics.operations > 0) {
        record->metrics.growth_exponent = fitted_exponent(operations, times, count);
        record->metrics.growth_misfit = proportional_misfit(operations, times, count);
    }
    free(sizes);
}

void fit_growth(Results *results) {
    for (Record *record = results->records; record && record < results->records + results->count;
         record++) {
        if (record->fate == TIMED) {
            fit_record(problem_records(results, record->problem), record);
        }
    }
}
