#include "bench/harness/results/analysis.h"

const Record *winner_of(Span in_case) {
    const Record *fastest = NULL;
    FOR_RECORDS(record, in_case) {
        fastest = is_serial(record) ? faster_of(fastest, record) : fastest;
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
    const Record *const alone = find_build_in(builds_of(in_case, record), record->isa);
    return record->threads > 1 && alone->threads == 1
               ? speedup_over(alone, record).value / (double)record->threads
               : NAN;
}

void compare_within_cases(Record *records, size_t count) {
    FOR_SPANS(in_case, first_case, span_of(records, count)) {
        const Record *const baseline = choose_baseline(in_case);
        for (Record *record = records + (in_case.begin - records); baseline && record < in_case.end;
             record++) {
            if (record->status == TIMED) {
                if (record->quiet && !baseline->quiet) { /* its speed-up cannot be a quiet one */
                    *record = on_shared_core(record);
                }
                const Estimate speedup = speedup_over(baseline, record);
                record->baseline = baseline->name;
                record->metrics.speedup = speedup.value;
                record->metrics.speedup_low = speedup.low;
                record->metrics.speedup_high = speedup.high;
                record->metrics.thread_efficiency = thread_efficiency(in_case, record);
            }
        }
    }
}

static void fit_sweep(Results *results, const Group *sweep) {
    const size_t count = sweep->count;
    double *const sizes = arena_calloc(3 * count, sizeof *sizes);
    double *const operations = sizes + count, *const times = operations + count;
    for (size_t index = 0; index < count; index++) {
        const Record *const record = sweep->records[index];
        sizes[index] = size_of(record) * (double)(record->columns ? record->columns : 1);
        operations[index] = record->metrics.operations;
        times[index] = record->metrics.real_time;
    }
    const double on_size = fitted_exponent(sizes, times, count);
    const double on_operations = fitted_exponent(operations, times, count);
    const double misfit = isfinite(on_size) ? proportional_misfit(operations, times, count) : NAN;
    for (size_t index = 0; index < count; index++) {
        Metrics *const metrics =
            &results->records[sweep->records[index] - results->records].metrics;
        metrics->size_exponent = on_size;
        metrics->growth_exponent = on_operations;
        metrics->growth_misfit = misfit;
    }
}

void fit_growth(Results *results) {
    Grouping sweeps = {0};
    FOR_RECORDS(record, all_records(results)) {
        if (record->status == TIMED && record->rows > 0) {
            const int64_t columns = record->rows == record->columns ? NO_SIZE : record->columns;
            add_to_group(&sweeps,
                         arena_printf("%s\n%s\n%s\n%s\n%g %g %g", record->problem, record->shape,
                                      record->variant, record->isa, (double)record->threads,
                                      (double)columns, (double)record->pool),
                         record);
        }
    }
    FOR_GROUPS(sweep, sweeps) {
        fit_sweep(results, sweep);
    }
}
