#include "bench/harness/results/change.h"

#include "bench/harness/base/text/units.h"

/* No noise that is worth measuring through doubles a time, so that needs no interval. */
static const double plain_slowdown = 2;

static Record without_waiting(const Record *record) {
    Record own = *record;
    if (!record->waiting_times) {
        return own;
    }
    own.real_times = arena_calloc(record->sample_count, sizeof(double));
    for (size_t index = 0; index < record->sample_count; index++) {
        own.real_times[index] =
            fmax(1e-3, record->real_times[index] - record->waiting_times[index]);
    }
    summarise_samples(&own);
    return own;
}

/* The median time over that of the fastest round. */
static double scatter_of(const Record *record) {
    double least = record->metrics.real_time;
    for (size_t index = 0; index < record->sample_count; index++) {
        least = fmin(least, record->real_times[index]);
    }
    return record->metrics.real_time / least;
}

static double cpu_share(const Record *record) {
    return record->metrics.cpu_time / record->metrics.real_time;
}

/* Only a measured sign of a slower machine counts, never the changes themselves. One sign is the
 * yardstick. The other is a run that lost its CPU to other tasks and whose rounds scatter. Such
 * tasks only ever add time, so the fastest round then speaks for the code, give or take the drift.
 */
static double machine_factor(const Record *old, const Record *new, bool lost_cpu, double drift) {
    const double yardstick = new->metrics.yardstick_time / old->metrics.yardstick_time;
    const double scatter = scatter_of(new) / scatter_of(old);
    const bool was_disturbed = (lost_cpu || yardstick > 1 + drift) && scatter > 1 + drift;
    /* Within the drift, the interval has allowed for it already. */
    const double slower = isfinite(yardstick) && yardstick > 1 + drift ? yardstick : 1;
    return fmax(slower, was_disturbed ? scatter * (1 + drift) : 1);
}

static bool is_regression(Estimate ratio, double factor, double threshold) {
    const double own = ratio.value / factor;
    return own > 1 + threshold && (ratio.low > 1 || own >= plain_slowdown);
}

static const char *plain_verdict(Estimate ratio) {
    if (isnan(ratio.low) && ratio.value <= 1 / plain_slowdown) {
        return "faster";
    }
    return verdict_of((Estimate){1 / ratio.value, 1 / ratio.high, 1 / ratio.low}, 2 * NARROW);
}

static void judge_timed(Change *change, Criteria criteria) {
    const Record old = without_waiting(change->old);
    const Record new = without_waiting(change->new);
    const Estimate ratio = change->ratio = time_ratio(&new, &old, criteria.pairing);
    const bool is_paired = criteria.pairing.kind != SEPARATE_RUNS;
    const double limit = 1 + criteria.threshold;
    change->old_time = old.metrics.real_time;
    change->new_time = new.metrics.real_time;
    if (!is_paired) {
        const bool lost_cpu = cpu_share(change->new) < 0.98 * cpu_share(change->old);
        change->machine_factor = machine_factor(&old, &new, lost_cpu, criteria.pairing.drift);
    }
    change->is_undecided =
        is_paired && (isnan(ratio.low) ? old.sample_count < FEWEST_FOR_INTERVAL
                                       : ratio.low <= limit && ratio.high > limit);
    change->fails = is_regression(ratio, change->machine_factor, criteria.threshold);
    change->verdict = change->fails ? "REGRESSION" : plain_verdict(ratio);
    if (!change->fails && change->is_undecided && ratio.value > limit) {
        change->fails = true;
        change->verdict =
            "REGRESSION: time ran out undecided, and the estimate is past the threshold";
    } else if (!change->fails && is_regression(ratio, 1, criteria.threshold)) {
        change->verdict = arena_printf("slower, but the machine explains up to %+.0f%%",
                                       100 * (change->machine_factor - 1));
    }
    change->fails |= criteria.requires_all && fmin(old.repetitions, new.repetitions) < 2;
}

/* A call that was predicted to be hopeless is given only a moment, so little is known of it. */
static void judge_untimed(Change *change, Criteria criteria) {
    const Record *const new = change->new;
    const double time = change->old_time, limit = time * (1 + criteria.threshold);
    change->fails = true;
    if (new &&new->exceeds > limit *(1 + criteria.pairing.drift)) {
        change->verdict = arena_printf("REGRESSION: over the budget, at more than %s a call",
                                       time_text(new->exceeds));
    } else if (new &&new->exceeds<time &&new->predicted> fmax(limit, plain_slowdown * time)) {
        change->verdict = arena_printf("REGRESSION: over the budget, at a predicted %s a call",
                                       time_text(new->predicted));
    } else {
        change->fails = criteria.requires_all;
        change->verdict = arena_printf("%stimed only in old%s%s", change->fails ? "MISSING: " : "",
                                       new ? "; " : "", new ? new->reason : "");
    }
}

Change judge_change(const Record *old, const Record *new, Criteria criteria) {
    const bool has_old = old && old->status == TIMED, has_new = new &&new->status == TIMED;
    Change change = {old,
                     new,
                     has_old ? old->metrics.real_time : NAN,
                     has_new ? new->metrics.real_time : NAN,
                     {NAN, NAN, NAN},
                     1,
                     .verdict = "timed only in new"};
    if (new &&new->status == FAILED) {
        change.fails = true;
        change.verdict = arena_printf("FAILED in new: %s", new->reason);
    } else if (has_old && has_new) {
        judge_timed(&change, criteria);
    } else if (has_old) {
        judge_untimed(&change, criteria);
    }
    return change;
}

void add_samples(Record *record, const Record *more) {
    for (size_t index = 0; index < more->sample_count; index++) {
        add_times(record, more->real_times[index], more->cpu_times[index]);
        if (record->waiting_times) {
            add_waiting_time(record, more->waiting_times ? more->waiting_times[index] : 0);
        }
    }
    summarise_samples(record);
}
