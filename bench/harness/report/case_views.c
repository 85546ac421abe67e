/* Tables of one case. */
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"

Label case_text(const Record *record) {
    Label label;
    snprintf(label.text, sizeof label.text, "%.40s%s%.50s", record->shape,
             *record->shape ? " " : "", size_text(record->rows, record->columns).text);
    return label;
}

static const char *verdict(const Record *record) {
    if (same_text(record->name, record->baseline)) {
        return "baseline";
    }
    return verdict_of(speedup_of(record), 0.05);
}

static void add_speedup(Table *table, const Record *record) {
    const bool is_baseline = same_text(record->name, record->baseline);
    table_add(table, "%s", time_text(record->metrics.real_time).text);
    table_add(table, "%s", ratio_text(record->metrics.speedup).text);
    table_add(table, "%s", is_baseline ? "" : interval_text(speedup_of(record)).text);
}

/* The nearer limit binds. A kernel far from both is bound by latency or branches. */
static void add_limit(Table *table, const Metrics *metrics) {
    const double share = fmax(metrics->vector_peak_share, metrics->bandwidth_share);
    if (share >= 0.05 || metrics->vector_peak_share >= 0.005) {
        table_add(table, "%s of %s", percent_text(share).text,
                  share == metrics->bandwidth_share ? "bandwidth" : "vector peak");
    } else {
        table_add(table, "%s", "");
    }
}

static void add_entry(Table *table, const Record *record) {
    const Metrics *const metrics = &record->metrics;
    table_add(table, "%s", record->variant);
    table_add(table, "%s", record->isa);
    table_add(table, "%lld", (long long)record->threads);
    add_speedup(table, record);
    table_add(table, "%s", verdict(record));
    table_add(table, "%s", rate_text(metrics->items_per_second).text);
    table_add(table, "%s", bytes_text(metrics->peak_memory_bytes).text);
    table_add(table, "%s", percent_text(metrics->thread_efficiency).text);
    add_limit(table, metrics);
    table_add(table, "%s", number_text(metrics->instructions / metrics->cycles).text);
}

static void write_untimed(FILE *stream, const Style *style, Span in_case) {
    Table table = table_start("not timed,isa,>threads,why");
    FOR_RECORDS(record, in_case) {
        if (record->fate != TIMED) {
            table_add(&table, "%s", record->variant);
            table_add(&table, "%s", record->isa);
            table_add(&table, "%lld", (long long)record->threads);
            table_add(&table, "%s, %s", record->fate == FAILED ? "FAILED" : "skipped",
                      record->reason);
        }
    }
    table_finish(&table, stream, style);
}

void write_case(FILE *stream, const Style *style, const Results *results, Span in_case) {
    const char *const problem = in_case.begin->problem;
    const char *const unit = study_text(results, problem, "unit", NULL);
    write_heading(stream, style, 4, "%s %s", problem, case_text(in_case.begin).text);
    Table table = table_start("variant,isa,>threads,>time,>speed-up,>95% interval,verdict");
    table_add_column(&table, ">%s/s", *unit ? unit : "items");
    table_add_column(&table, ">memory");
    table_add_column(&table, ">efficiency");
    table_add_column(&table, "limit");
    table_add_column(&table, ">IPC");
    FOR_RECORDS(record, in_case) {
        if (record->fate == TIMED) {
            add_entry(&table, record);
        }
    }
    table_finish(&table, stream, style);
    write_untimed(stream, style, in_case);
}

void write_ladder(FILE *stream, const Style *style, const Results *results, Span in_case) {
    Table table = table_start("variant,>time,>speed-up,>95% interval,limit,idea");
    FOR_RECORDS(record, in_case) {
        if (is_rung(in_case, record)) {
            table_add(&table, record->threads > 1 ? "%s, %lld threads" : "%s", record->variant,
                      (long long)record->threads);
            add_speedup(&table, record);
            add_limit(&table, &record->metrics);
            table_add(&table, "%s", study_text(results, record->problem, "ideas", record->variant));
        }
    }
    table_finish(&table, stream, style);
}

void write_headline(FILE *stream, const Style *style, const Results *results) {
    Table table = table_start(
        "problem,input,baseline,>its time,fastest on one thread,>its time,>speed-up,>95% interval");
    FOR_SPANS(problem, first_problem, all_records(results)) {
        const Span in_case = first_case(problem);
        const Record *const best = winner_of(in_case);
        const Record *const baseline = best ? find_timed(in_case, best->baseline) : NULL;
        if (baseline) {
            table_add(&table, "%s", best->problem);
            table_add(&table, "%s", case_text(best).text);
            table_add(&table, "%s", baseline->variant);
            table_add(&table, "%s", time_text(baseline->metrics.real_time).text);
            table_add(&table, same_text(best->isa, "baseline") ? "%s" : "%s (%s)", best->variant,
                      best->isa);
            add_speedup(&table, best);
        }
    }
    table_finish(&table, stream, style);
}
