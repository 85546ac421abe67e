/* From a run's samples to its records. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/measure/measure.h"
#include "bench/harness/measure/quiet/lookout.h"
#include "bench/harness/results/analysis.h"

/* Returns the mean sample. A ratio needs times above 0. */
static Sample record_times(const TimedCase *timed, const TimedEntry *entry, Record *record) {
    const size_t rounds = timed->rounds_done;
    double *const yardsticks = arena_calloc(rounds, sizeof *yardsticks);
    double *const waiting_shares = arena_calloc(rounds, sizeof *waiting_shares);
    Sample mean = {0};
    record->quiet = is_settled(timed, entry);
    for (size_t round = 0; round < rounds; round++) {
        const Sample *const sample = &entry->samples[round];
        const double time = fmax(sample->seconds * 1e9, 1e-3);
        if (!record->quiet) {
            add_times(record, time, fmax(sample->cpu_seconds * 1e9, 0));
        } else {
            APPEND(record->shared_times, record->shared_count, time);
        }
        if (record->quiet && entry->quiet_seconds[round] > 0) {
            add_times(record, entry->quiet_seconds[round] * 1e9, entry->quiet_seconds[round] * 1e9);
        }
        waiting_shares[round] = sample->waiting_seconds / fmax(sample->seconds, 1e-12);
        yardsticks[round] = sample->yardstick_seconds * 1e9;
        add_sample(&mean, sample, 1 / (double)rounds);
    }
    record->iterations = entry->calls;
    record->threads = mean.threads;
    summarise_samples(record);
    record->metrics.waiting_share = median_of(waiting_shares, rounds).value;
    record->metrics.yardstick_time = record->quiet ? 1e9 * current_outlook().quiet_yardstick
                                                   : median_of(yardsticks, rounds).value;
    record->metrics.probe_floor = record->quiet ? timed->floor : NAN;
    return mean;
}

static void record_samples(const Run *run, const TimedCase *timed, const TimedEntry *entry,
                           Record *record) {
    const Sample mean = record_times(timed, entry, record);
    const gb_variant *const variant = entry->entry->runner.variant;
    Metrics *const metrics = &record->metrics;
    const double calls_a_second = 1e9 / metrics->real_time, threads = mean.threads;
    metrics->items_per_second = timed->work * calls_a_second;
    metrics->bytes_per_second = timed->bytes * calls_a_second;
    metrics->peak_memory_bytes = entry->trial.peak_memory;
    metrics->pool_size = (double)timed->check.input_count;
    metrics->cross_checked_share = cross_checked_share(&timed->check, variant);
    metrics->loop_overhead = run->loop_overhead * 1e9;
    metrics->operations =
        variant->operations ? variant->operations(record->rows, record->columns) : NAN;
    for (size_t isa = 0; isa < ISA_COUNT && mean.vector_operations > 0; isa++) {
        if (same_text(isa_names[isa], record->isa) && run->vector_peaks[isa] > 0) {
            metrics->vector_peak_share =
                mean.vector_operations * calls_a_second / (run->vector_peaks[isa] * threads);
        }
    }
    metrics->bandwidth_share =
        timed->bandwidth > 0 ? metrics->bytes_per_second / (timed->bandwidth * threads) : NAN;
    /* The clock of the mean sample, at the median time. A counter that reads zero is none. */
    metrics->cycles =
        mean.counts[CYCLES] > 0 ? mean.counts[CYCLES] / mean.seconds / calls_a_second : NAN;
    if (mean.counts[INSTRUCTIONS] > 0 && mean.counts[BRANCHES] > 0) {
        metrics->instructions = mean.counts[INSTRUCTIONS];
        metrics->branches = mean.counts[BRANCHES];
        metrics->branch_misses = mean.counts[BRANCH_MISSES];
        metrics->cache_misses = mean.counts[CACHE_MISSES];
    }
}

static char *why_skipped(const TimedCase *timed, const TimedEntry *entry) {
    if (!variant_takes(entry->entry->runner.variant, &timed->planned->of)) {
        return arena_printf("does not take this size");
    }
    if (isnan(entry->trial.seconds)) {
        return arena_printf("over the budget: more than %s a call",
                            duration_text(entry->trial.exceeds));
    }
    return arena_printf("over the budget: about %s a call predicted",
                        duration_text(entry->trial.seconds));
}

static Record make_record(const Run *run, const TimedCase *timed, const TimedEntry *entry) {
    const gb_case *const of = &timed->planned->of;
    const Runner runner = entry->entry->runner;
    Record record = blank_record(runner.study->name, entry->entry->name);
    record.variant = valid_text(runner.variant->name);
    record.isa = valid_text(variant_isa(runner.variant));
    record.shape = valid_text(of->shape);
    record.rows = of->rows;
    record.columns = of->columns;
    record.pool = (int64_t)of->pool;
    record.chart_only = of->chart_only;
    record.threads = runner.threads;
    record.builds_on = valid_text(runner.variant->builds_on);
    record.only_threads = runner.variant->only_threads;
    if (fault_of(&timed->check, runner.variant)) {
        record.status = FAILED;
        record.fault = *fault_of(&timed->check, runner.variant);
        record.reason = valid_text(record.fault.reason);
    } else if (!entry->samples) {
        record.status = SKIPPED;
        record.reason = why_skipped(timed, entry);
        record.exceeds = entry->trial.exceeds * 1e9;
        record.predicted = fmax(0, entry->trial.seconds * 1e9);
    } else {
        record_samples(run, timed, entry, &record);
    }
    return record;
}

static void warn_of_record(const Run *run, const TimedCase *timed, const TimedEntry *entry,
                           const Record *record) {
    const char *const name = timed->planned->name;
    if (record->threads < entry->entry->runner.threads) {
        warn(run->context, "asked OpenMP for %d threads and got %d", entry->entry->runner.threads,
             (int)record->threads);
    }
    if (!timed->is_over || record->chart_only) {
        return; /* later rounds may change the rest */
    }
    if (record->metrics.real_time * 1e-9 * (double)record->iterations <
        1000 * run->clock_resolution) {
        warn(run->context,
             "some samples are near the clock's resolution; raise --benchmark_min_time");
    }
    if (lacked_cpus(record)) {
        warn(run->context,
             "%s: %s did not get its %d CPUs, since other tasks held them, so it is faster than it "
             "seems",
             name, record->variant, (int)record->threads);
    }
    if (is_near_overhead(record)) {
        warn(run->context,
             "%s: %s is within three times the timing loop's overhead, so it gets no verdict; put "
             "more work in a call",
             name, record->variant);
    }
    if (record->metrics.cross_checked_share == 0) {
        warn(run->context, "%s: no other variant answered, so %s is checked only against itself",
             name, record->variant);
    }
}

static void record_case(Run *run, const TimedCase *timed, Results *results) {
    FOR_ENTRIES(entry, timed) {
        const Record record = make_record(run, timed, entry);
        APPEND(results->records, results->count, record);
        if (record.status == TIMED) {
            warn_of_record(run, timed, entry, &record);
        } else if (record.status == FAILED) {
            warn(run->context, "%s: %s (%s) FAILED: %s", timed->planned->name, record.variant,
                 record.isa, record.reason);
            run->found_fault = true;
        }
    }
    const size_t count = timed->planned->entry_count;
    compare_within_cases(results->records + results->count - count, count);
    FOR_VARIANTS(variant, timed->planned->study) {
        bool is_entry = false;
        FOR_ENTRIES(entry, timed) {
            is_entry |= entry->entry->runner.variant == variant;
        }
        if (!is_entry && fault_of(&timed->check, variant)) {
            warn(run->context,
                 "%s: %s was not timed, but showed a fault when asked to check the others: %s",
                 timed->planned->name, variant->name, fault_of(&timed->check, variant)->reason);
        }
    }
}

/* A kernel that beats a limit's own loop shows that the machine can do that much, so its rate
 * becomes the limit. */
static void raise_limits(Results *results) {
    FOR_EACH(record, results->records, results->count) {
        const double vectors = fmax(1, record->metrics.vector_peak_share);
        const double bandwidth = fmax(1, record->metrics.bandwidth_share);
        FOR_EACH(other, results->records, vectors * bandwidth > 1 ? results->count : 0) {
            other->metrics.vector_peak_share /= same_text(other->isa, record->isa) ? vectors : 1;
            other->metrics.bandwidth_share /= same_case(other, record) ? bandwidth : 1;
        }
    }
}

Results run_results(Run *run) {
    Results results = {.context = run->context};
    FOR_EACH(timed, run->cases, run->count) {
        if (timed->rounds_done > 0) {
            record_case(run, timed, &results);
        }
    }
    raise_limits(&results);
    fit_growth(&results);
    json_t *const peaks = checked(json_object());
    for (size_t isa = 0; isa < ISA_COUNT; isa++) {
        json_put_number(peaks, isa_names[isa],
                        run->vector_peaks[isa] > 0 ? run->vector_peaks[isa] : NAN);
    }
    json_put_number(run->context, "quiet_share", current_outlook().quiet_share);
    json_put(run->context, "vector_peak", peaks);
    json_put_number(run->context, "loop_overhead", run->loop_overhead * 1e9);
    return results;
}
