#include "bench/harness/measure/measure.h"

#include "bench/harness/base/options.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/measure/machine.h"
#include "bench/harness/results/analysis.h"

/* What the records of one case are made from. */
typedef struct {
    Bench *bench;
    const PlannedCase *planned;
    const Referee *referee;
    double bandwidths[MOST_THREADS + 1]; /* by thread count; 0 until measured */
} Evidence;

/* Held against reading as many bytes as the pool has, which may fit a cache. */
static double bandwidth_share(Evidence *evidence, const Record *record) {
    const Pool *const pool = evidence->referee->pool;
    const double footprint = pool_mean(pool, pool->study->bytes) * (double)pool->count;
    if (!(footprint >= 1 << 20)) {
        return NAN;
    }
    double *const bandwidth = &evidence->bandwidths[record->threads];
    *bandwidth = *bandwidth != 0 ? *bandwidth
                                 : measure_bandwidth((size_t)footprint, (int32_t)record->threads);
    return record->metrics.bytes_per_second / *bandwidth;
}

static double vector_peak_share(const Bench *bench, const Record *record, double operations) {
    for (size_t isa = 0; isa < ISA_COUNT && operations > 0; isa++) {
        if (same_text(isa_names[isa], record->isa)) {
            const double per_second = operations / record->metrics.real_time * 1e9;
            return per_second / (bench->vector_peaks[isa] * (double)record->threads);
        }
    }
    return NAN;
}

static void record_samples(Evidence *evidence, const Contender *contender, Record *record) {
    const size_t rounds = evidence->bench->method.rounds;
    record->iterations = contender->calls;
    record->sample_count = rounds;
    record->real_times = zeroed(rounds, sizeof(double));
    record->cpu_times = zeroed(rounds, sizeof(double));
    Sample mean = {0};
    for (size_t round = 0; round < rounds; round++) {
        const Sample *const sample = &contender->samples[round];
        record->real_times[round] =
            fmax(sample->seconds * 1e9, 1e-3); /* a ratio needs more than 0 */
        record->cpu_times[round] = sample->cpu_seconds * 1e9;
        add_sample(&mean, sample, 1 / (double)rounds);
    }
    record->threads = mean.threads;
    summarise_samples(record);

    const Pool *const pool = evidence->referee->pool;
    const gb_variant *const variant = contender->entry->runner.variant;
    Metrics *const metrics = &record->metrics;
    metrics->items_per_second = pool_mean(pool, pool->study->work) / metrics->real_time * 1e9;
    metrics->bytes_per_second = pool_mean(pool, pool->study->bytes) / metrics->real_time * 1e9;
    metrics->peak_memory_bytes = contender->probe.peak_memory;
    metrics->pool_size = (double)pool->count;
    metrics->operations =
        variant->operations ? variant->operations(record->rows, record->columns) : NAN;
    metrics->vector_peak_share = vector_peak_share(evidence->bench, record, mean.vector_operations);
    metrics->bandwidth_share = bandwidth_share(evidence, record);
    metrics->cycles = mean.counts.values[CYCLES];
    metrics->instructions = mean.counts.values[INSTRUCTIONS];
    metrics->branch_misses = mean.counts.values[BRANCH_MISSES];
    metrics->cache_misses = mean.counts.values[CACHE_MISSES];
}

static char *why_skipped(const Evidence *evidence, const Contender *contender) {
    if (!variant_takes(contender->entry->runner.variant, &evidence->planned->of)) {
        return format_text("does not take this size");
    }
    if (isnan(contender->probe.seconds)) {
        return format_text("over the budget: more than %s a call",
                           duration_text(evidence->referee->call_limit).text);
    }
    return format_text("over the budget: about %s a call predicted",
                       duration_text(contender->probe.seconds).text);
}

static Record make_record(Evidence *evidence, const Contender *contender) {
    Results *const results = &evidence->bench->results;
    const gb_case *const of = &evidence->planned->of;
    const Runner runner = contender->entry->runner;
    Record record = blank_record();
    record.name = results_keep(results, contender->entry->name);
    record.problem = results_keep(results, runner.study->name);
    record.variant = results_keep(results, runner.variant->name);
    record.isa = results_keep(results, variant_isa(runner.variant));
    record.shape = results_keep(results, of->shape);
    record.rows = of->rows;
    record.columns = of->columns;
    record.threads = runner.threads;
    record.builds_on = results_keep(results, runner.variant->builds_on);
    record.only_threads = runner.variant->only_threads;
    if (fault_of(evidence->referee, runner.variant)) {
        record.fate = FAILED;
        record.reason = results_keep(results, fault_of(evidence->referee, runner.variant));
    } else if (!contender->samples) {
        char *const reason = why_skipped(evidence, contender);
        record.fate = SKIPPED;
        record.reason = results_keep(results, reason);
        free(reason);
    } else {
        record_samples(evidence, contender, &record);
        warn_of_sample(evidence->bench, &record, runner.threads);
    }
    return record;
}

/* Names each wrong variant, even one that only answered for the referee. */
static void report_faults(Bench *bench, const PlannedCase *planned, const Referee *referee) {
    const gb_study *const study = planned->study;
    for (const gb_variant *variant = study->variants;
         variant < study->variants + study->variant_count; variant++) {
        if (fault_of(referee, variant)) {
            say("%s: %s (%s) FAILED: %s", planned->name, variant->name, variant_isa(variant),
                fault_of(referee, variant));
            bench->found_fault = true;
        }
    }
}

static void note_lone_variant(const PlannedCase *planned, const Referee *referee, Span records) {
    const char *lone = referee->arbiter ? referee->arbiter->name : NULL;
    FOR_RECORDS(record, records) {
        lone = lone || record->fate != TIMED ? lone : record->variant;
        if (record->fate == TIMED && !same_text(record->variant, lone)) {
            return;
        }
    }
    if (lone && !same_text(lone, planned->study->variants[0].name)) {
        say("%s: no other variant fits the budget, so %s is checked only against itself",
            planned->name, lone);
    }
}

static void record_case(Bench *bench, const PlannedCase *planned, const Referee *referee,
                        const Contender *contenders) {
    Results *const results = &bench->results;
    Evidence evidence = {bench, planned, .referee = referee};
    for (size_t index = 0; index < planned->entry_count; index++) {
        const Record record = make_record(&evidence, &contenders[index]);
        APPEND(results->records, results->count, record);
    }
    Record *const records = results->records + results->count - planned->entry_count;
    compare_within_case(records, planned->entry_count);
    report_faults(bench, planned, referee);
    note_lone_variant(planned, referee, (Span){records, records + planned->entry_count});
}

void measure_case(Bench *bench, const PlannedCase *planned, Observer observer) {
    Pool pool = pool_open(planned, bench->method.seed);
    if (pool.count == 0) {
        say("%s: out of memory for the input", planned->name);
        bench->found_fault = true;
        return;
    }
    Referee referee =
        referee_open(&pool, &planned->of, &bench->forecast, call_limit(&bench->method));
    Contender *const contenders = zeroed(planned->entry_count, sizeof *contenders);
    for (size_t index = 0; index < planned->entry_count; index++) {
        const Entry *const entry = &planned->entries[index];
        contenders[index] = (Contender){entry, .probe = {.end = PROBE_TOO_SLOW}};
        if (variant_takes(entry->runner.variant, &planned->of) && !interrupted()) {
            contenders[index].probe = referee_probe(&referee, entry->runner);
        }
    }
    play_rounds(contenders, planned->entry_count,
                (Arena){&referee, &bench->counters, &bench->method, observer});
    if (!interrupted()) {
        record_case(bench, planned, &referee, contenders);
    }
    for (size_t index = 0; index < planned->entry_count; index++) {
        free(contenders[index].samples);
    }
    free(contenders);
    referee_close(&referee);
    pool_close(&pool);
}
