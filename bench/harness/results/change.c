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
static double machine_factor(const Record *older, const Record *newer, bool lost_cpu,
                             double drift) {
    const double yardstick = newer->metrics.yardstick_time / older->metrics.yardstick_time;
    const double scatter = scatter_of(newer) / scatter_of(older);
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
    return verdict_of((Estimate){1 / ratio.value, 1 / ratio.high, 1 / ratio.low}, NARROW);
}

/* A neighbour that never left passes for quiet, and shows only as a higher floor than another run
 * found. */
static bool is_quiet_beside(const Record *record, const Record *other) {
    const double another_floor = 1.08;
    return record->quiet &&
           !(record->metrics.probe_floor > another_floor * other->metrics.probe_floor);
}

/* In a run of its own, a time from a shared core may be longer by all that a neighbour can do. */
static Estimate allow_for_neighbour(Estimate ratio, bool is_old_shared) {
    ratio.high *= is_old_shared ? NEIGHBOURS_FACTOR : 1;
    ratio.low /= is_old_shared ? 1 : NEIGHBOURS_FACTOR;
    return ratio;
}

static void judge_separate_runs(Change *change, const Record *older, const Record *newer,
                                Pairing pairing) {
    const bool lost_cpu = cpu_share(change->newer) < 0.98 * cpu_share(change->older);
    change->machine_factor = machine_factor(older, newer, lost_cpu,
                                            change->is_quiet ? pairing.quiet_drift : pairing.drift);
    if (change->cores_differ) {
        const bool is_old_shared = is_quiet_beside(change->newer, change->older);
        change->ratio = allow_for_neighbour(change->ratio, is_old_shared);
        change->machine_factor =
            fmax(change->machine_factor, is_old_shared ? 1 : NEIGHBOURS_FACTOR);
    }
}

/* No number of samples narrows the allowance for drift. */
static bool wants_samples(const Record *older, const Record *newer, Estimate ratio,
                          Criteria criteria) {
    const double limit = 1 + criteria.threshold;
    const double drift = older->quiet ? criteria.pairing.quiet_drift : criteria.pairing.drift;
    if (isnan(ratio.low)) {
        return !is_near_overhead(older) || !is_near_overhead(newer);
    }
    /* A quiet core may yet come, and bring a smaller allowance. */
    const bool can_narrow = !older->quiet || ratio.high / ratio.low > pow(1 + drift, 2.5);
    return ratio.low <= limit && ratio.high > limit && can_narrow;
}

static void judge_timed(Change *change, Criteria criteria) {
    const bool is_paired = criteria.pairing.kind != SEPARATE_RUNS;
    Record older = without_waiting(change->older);
    Record newer = without_waiting(change->newer);
    change->cores_differ = is_quiet_beside(&older, &newer) != is_quiet_beside(&newer, &older);
    change->is_quiet = older.quiet && !change->cores_differ;
    if (change->cores_differ) {
        older = on_shared_core(&older);
        newer = on_shared_core(&newer);
    }
    change->ratio = time_ratio(&newer, &older, criteria.pairing);
    change->old_time = older.metrics.real_time;
    change->new_time = newer.metrics.real_time;
    if (!is_paired) {
        judge_separate_runs(change, &older, &newer, criteria.pairing);
    }
    const Estimate ratio = change->ratio;
    const bool was_starved = lacked_cpus(&older) || lacked_cpus(&newer);
    change->wants_samples = is_paired && wants_samples(&older, &newer, ratio, criteria);
    change->fails =
        !was_starved && is_regression(ratio, change->machine_factor, criteria.threshold);
    const bool is_within = ratio.high <= 1 + criteria.threshold ||
                           (isnan(ratio.high) && ratio.value <= 1 / plain_slowdown);
    change->is_undecided = !change->fails && (!is_within || was_starved);
    change->verdict = change->fails ? "REGRESSION" : plain_verdict(ratio);
    if (was_starved) {
        change->verdict = "no verdict: its threads did not get their CPUs";
    } else if (!change->fails && is_regression(ratio, 1, criteria.threshold)) {
        change->verdict = arena_printf("slower, but the machine explains up to %+.0f%%",
                                       100 * (change->machine_factor - 1));
    } else if (change->is_undecided && same_text(change->verdict, "no difference")) {
        change->verdict = "inconclusive";
    }
    change->fails |= criteria.requires_all && fmin(older.repetitions, newer.repetitions) < 2;
}

/* A call that was predicted to be hopeless is given only a moment, so little is known of it. */
static void judge_untimed(Change *change, Criteria criteria) {
    const Record *const newer = change->newer;
    const double time = change->old_time, limit = time * (1 + criteria.threshold);
    change->fails = true;
    if (newer && newer->exceeds > limit * (1 + criteria.pairing.drift)) {
        change->verdict = arena_printf("REGRESSION: over the budget, at more than %s a call",
                                       time_text(newer->exceeds));
    } else if (newer && newer->exceeds < time &&
               newer->predicted > fmax(limit, plain_slowdown * time)) {
        change->verdict = arena_printf("REGRESSION: over the budget, at a predicted %s a call",
                                       time_text(newer->predicted));
    } else {
        change->fails = criteria.requires_all;
        change->verdict = arena_printf("%stimed only in old%s%s", change->fails ? "MISSING: " : "",
                                       newer ? "; " : "", newer ? newer->reason : "");
    }
}

Change judge_change(const Record *older, const Record *newer, Criteria criteria) {
    const bool has_old = older && older->status == TIMED, has_new = newer && newer->status == TIMED;
    Change change = {.older = older,
                     .newer = newer,
                     .old_time = has_old ? older->metrics.real_time : NAN,
                     .new_time = has_new ? newer->metrics.real_time : NAN,
                     .ratio = {NAN, NAN, NAN},
                     .machine_factor = 1,
                     .verdict = "timed only in new"};
    if (newer && newer->status == FAILED) {
        change.fails = true;
        change.verdict = arena_printf("FAILED in new: %s", newer->reason);
    } else if (has_old && has_new) {
        judge_timed(&change, criteria);
    } else if (has_old) {
        judge_untimed(&change, criteria);
    }
    return change;
}

const char *undecided_text(size_t count, Criteria criteria) {
    return arena_printf(
        "For %zu, the timing could not tell whether %s more than %.10g%% slower. %s would help.",
        count, count > 1 ? "they are" : "it is", 100 * criteria.threshold,
        criteria.pairing.kind == SEPARATE_RUNS ? "More --benchmark_repetitions, a quieter machine, "
                                                 "or comparing the two programs themselves"
                                               : "A quieter machine or a higher --threshold");
}
