/* Tables of one case. */
#include "bench/harness/report/findings.h"
#include "bench/harness/report/views.h"

const char *size_label(const Record *record) {
    return record->parameter.name
               ? arena_printf("%s=%.10g", record->parameter.name, record->parameter.value)
               : size_text(record->rows, record->columns);
}

const char *threads_text(const Record *record) {
    return record->threads_unknown ? "" : size_text(record->threads, 0);
}

const char *case_text(const Record *record) {
    return arena_printf(record->pool ? "%s%s%s, pool of %lld" : "%s%s%s", record->shape,
                        *record->shape && record->rows != NO_SIZE ? " " : "", size_label(record),
                        (long long)record->pool);
}

const char *rung_text(const Record *record) {
    if (record->only_threads && record->threads > 1) {
        return arena_printf("%s: %s + %d threads", record->variant, record->builds_on,
                            (int)record->threads);
    }
    if (record->threads > 1) {
        return arena_printf("%s + %d threads", record->variant, (int)record->threads);
    }
    return same_text(record->isa, "baseline")
               ? record->variant
               : arena_printf("%s (%s)", record->variant, record->isa);
}

/* A step that also widens the vectors has two causes, and each gets its own factor. */
const char *step_text(Rung rung) {
    if (!rung.base) {
        return "";
    }
    const char *const step = arena_printf(
        "%s %s", ratio_text(speedup_over(rung.base, rung.record).value), rung.base->variant);
    return !rung.narrow ? step
                        : arena_printf("%s (idea %s, width %s)", step,
                                       ratio_text(speedup_over(rung.base, rung.narrow).value),
                                       ratio_text(speedup_over(rung.narrow, rung.record).value));
}

const char *singular(const char *unit) {
    return arena_printf("%.*s", (int)strlen(unit) - ends_with(unit, "s"), unit);
}

const char *speedup_interval_text(const Record *record) {
    return is_baseline(record) ? "" : interval_text(speedup_of(record));
}

/* The nearer limit binds. A kernel far from both is bound by latency or branches. */
static const char *limit_text(const Metrics *metrics) {
    const double share = fmax(metrics->vector_peak_share, metrics->bandwidth_share);
    return share >= 0.05 || metrics->vector_peak_share >= 0.005
               ? arena_printf("%s of %s", percent_text(share),
                              share == metrics->bandwidth_share ? "bandwidth" : "vector peak")
               : "";
}

static void add_entry(Table *table, Span in_case, const Record *record) {
    const Metrics *const metrics = &record->metrics;
    table_add(table, record->only_threads ? "%s: %s + threads" : "%s", record->variant,
              record->builds_on);
    TABLE_ADD(table, record->threads_unknown ? "" : record->isa, threads_text(record),
              time_text(metrics->real_time), ratio_text(metrics->speedup),
              speedup_interval_text(record),
              is_baseline(record)   ? "baseline"
              : lacked_cpus(record) ? "short of CPUs"
                                    : verdict_of(speedup_of(record), NARROW),
              step_text(rung_of(in_case, record)), rate_text(metrics->items_per_second),
              bytes_text(metrics->peak_memory_bytes), percent_text(metrics->thread_efficiency),
              limit_text(metrics), number_text(metrics->instructions / metrics->cycles));
    table_add_if(table, metrics->cross_checked_share < 1, "%.0f%% of answers",
                 ceil(100 * (1 - metrics->cross_checked_share)));
}

void write_untimed(FILE *stream, const Style *style, Span in_case) {
    Table table = table_start("not timed,isa,>threads,why");
    FOR_RECORDS(record, in_case) {
        if (record->status != TIMED) {
            TABLE_ADD(&table, record->variant, record->threads_unknown ? "" : record->isa,
                      threads_text(record));
            table_add(&table, "%s, %s", record->status == FAILED ? "FAILED" : "skipped",
                      record->reason);
        }
    }
    table_finish(&table, stream, style);
}

void write_case(FILE *stream, const Style *style, const Results *results, Span in_case) {
    const char *const problem = in_case.begin->problem;
    const char *const unit = study_text(results, problem, "unit", NULL);
    write_heading(stream, style, 4, "%s %s", problem, case_text(in_case.begin));
    Table table = table_start(
        "variant,isa,>threads,>time,>speed-up,>95% interval,verdict,gain over its base");
    table_add_column(&table, ">%s/s", *unit ? unit : "items");
    table_add_columns(&table, ">memory,>thread efficiency,share of the limit,>instructions per "
                              "cycle,checked only against itself");
    FOR_RECORDS(record, in_case) {
        if (record->status == TIMED) {
            add_entry(&table, in_case, record);
        }
    }
    table_finish(&table, stream, style);
    write_untimed(stream, style, in_case);
}

void write_ladder(FILE *stream, const Style *style, const Results *results, Span in_case) {
    Table table = table_start(
        "variant,>speed-up,>time,>95% interval,gain over its base,share of the limit,idea");
    const Ladder ladder = ranked_ladder(results, in_case);
    FOR_EACH(rung, ladder.rungs, ladder.count) {
        const Record *const record = rung->record;
        TABLE_ADD(&table, rung_text(record), ratio_text(record->metrics.speedup),
                  time_text(record->metrics.real_time), speedup_interval_text(record),
                  step_text(*rung), limit_text(&record->metrics),
                  style == &console_style
                      ? ""
                      : study_text(results, record->problem, "ideas", record->variant));
    }
    table_finish(&table, stream, style);
}

static void add_winner(Table *table, Span in_case, const char *exception) {
    const Record *const best = winner_of(in_case);
    const Record *const baseline = best ? find_timed(in_case, best->baseline) : NULL;
    if (baseline) {
        TABLE_ADD(table, best->problem, rung_text(best), ratio_text(best->metrics.speedup),
                  speedup_interval_text(best), time_text(best->metrics.real_time),
                  baseline->variant, time_text(baseline->metrics.real_time), case_text(best),
                  exception);
    }
}

void write_headline(FILE *stream, const Style *style, const Results *results) {
    Table table = table_start("problem,winner,>speed-up,>95% interval,>winner's "
                              "time,baseline,>baseline's time,input,but on another input");
    FOR_SPANS(problem, first_problem, all_records(results)) {
        FOR_SPANS(in_case, first_case, problem) {
            if (!same_size(in_case.begin, problem.begin)) {
                break;
            }
            add_winner(&table, in_case,
                       in_case.begin == problem.begin ? exception_text(problem) : "");
        }
    }
    table_finish(&table, stream, style);
}
