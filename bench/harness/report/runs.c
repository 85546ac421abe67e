/* Several runs side by side. */
#include "bench/harness/report/charts.h"

#include "bench/harness/report/chart_parts.h"
#include "bench/harness/report/views.h"

static char *describe_value(const char *key, const json_t *value) {
    if (same_text(key, "memory_bandwidth") && value) {
        return arena_printf("%sB/s on one thread", rate_text(json_number_value(value)));
    }
    if (json_is_boolean(value)) {
        return arena_printf("%s", json_is_true(value) ? "yes" : "no");
    }
    if (json_is_integer(value)) {
        return arena_printf("%lld", (long long)json_integer_value(value));
    }
    if (json_is_real(value)) {
        return arena_printf("%s", rate_text(json_real_value(value)));
    }
    return arena_printf("%s", json_is_string(value) ? json_string_value(value) : "");
}

static char *describe(const Results *run, const char *key) {
    json_t *const value = json_object_get(run->context, key);
    if (!json_is_object(value)) {
        return describe_value(key, value);
    }
    Names parts = {0};
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        names_add(&parts, arena_printf("%s %s", json_object_iter_key(at),
                                       describe_value("", json_object_iter_value(at))));
    }
    return names_join(&parts, "; ");
}

void write_machines(FILE *stream, const Style *style, const Results *runs, size_t run_count) {
    static const char *const rows[][2] = {
        {"CPU", "cpu_model"},
        {"CPU family", "cpu_family"},
        {"CPUs", "num_cpus"},
        {"vector additions a second", "vector_peak"},
        {"memory bandwidth", "memory_bandwidth"},
        {"compiler", "compiler"},
        {"flags", "flags"},
        {"commit", "commit"},
        {"date", "date"},
        {"rounds", "repetitions"},
        {"nanoseconds of the timing loop a call", "loop_overhead"},
        {"seed", "seed"},
        {"hardware counters", "hardware_counters"},
        {"complete", "complete"},
    };
    Table table = table_start("property");
    for (size_t run = 0; run < run_count; run++) {
        table_add_column(&table, "<%s", runs[run].label);
    }
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        table_add(&table, "%s", rows[row][0]);
        for (size_t run = 0; run < run_count; run++) {
            char *const text = describe(&runs[run], rows[row][1]);
            table_add(&table, "%s", *text ? text : "unknown");
        }
    }
    table_finish(&table, stream, style);
}

static bool is_shown(Span in_case, const Record *record) {
    return is_rung(in_case, record) && !record->only_threads && !record->chart_only;
}

void write_side_by_side(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                        Span problem) {
    write_paragraph(stream, style, "A ratio is the speed against %s; above 1 is faster.",
                    runs[0].label);
    Table table = table_start("input,variant");
    for (size_t run = 0; run < run_count; run++) {
        table_add_column(&table, ">%s", runs[run].label);
        table_add_column(&table, run_count > 2 ? ">ratio of %s" : ">ratio", runs[run].label);
    }
    Span *const cases = arena_calloc(run_count, sizeof *cases);
    FOR_SPANS(in_case, first_case, problem) {
        for (size_t run = 0; run < run_count; run++) {
            cases[run] = matching_case(all_records(&runs[run]), in_case.begin);
        }
        FOR_RECORDS(record, in_case) {
            if (!is_shown(in_case, record)) {
                continue;
            }
            TABLE_ADD(&table, case_text(record), record->variant);
            for (size_t run = 0; run < run_count; run++) {
                const Record *const other = counterpart(in_case, record, cases[run]);
                table_add(&table, other && !same_text(other->isa, record->isa) ? "%s (%s)" : "%s",
                          time_text(other ? other->metrics.real_time : NAN),
                          other ? other->isa : "");
                TABLE_ADD(&table, run && other
                                      ? ratio_text(time_ratio(record, other, separate_runs).value)
                                      : "");
            }
        }
    }
    table_finish(&table, stream, style);
}

/* Every run's speed against the first's, for these records of the first. */
static void chart_runs(ChartSet *charts, Plot plot, const Results *runs, size_t run_count,
                       Span records, Pairing pairing) {
    const bool has_one_case = first_case(records).end == records.end;
    double least = INFINITY, most = 0;
    for (size_t run = 0; run < run_count; run++) {
        const size_t lines = plot.count;
        double row = 0;
        FOR_SPANS(in_case, first_case, records) {
            const Span other_case = matching_case(all_records(&runs[run]), in_case.begin);
            FOR_RECORDS(record, in_case) {
                const Record *const other =
                    is_shown(in_case, record) ? counterpart(in_case, record, other_case) : NULL;
                if (other && plot.count == lines) {
                    plot_line(&plot, runs[run].label);
                }
                if (other) {
                    const Estimate speed =
                        run ? time_ratio(record, other, pairing) : (Estimate){1, 1, 1};
                    plot_point(&plot, row,
                               arena_printf(has_one_case ? "%s" : "%s in %s %s", rung_text(record),
                                            record->problem, case_text(record)),
                               speed, KIND_COUNT + run);
                    least = fmin(least, run ? speed.value : NAN);
                    most = fmax(most, run ? speed.value : NAN);
                }
                row += is_shown(in_case, record);
            }
        }
    }
    plot.style = "dots";
    plot.x_label = "speed against the first (log scale; right is faster)";
    charts->machine = machine_text(runs, run_count);
    charts->core = "";
    FOR_EACH(run, runs, run_count) {
        charts->core = *core_text(run, all_records(run), false) ? "some or all on a shared core"
                                                                : charts->core;
    }
    chart_set_add(charts, &plot,
                  most > 0 ? arena_printf("%s to %s the speed of %s", ratio_text(least),
                                          ratio_text(most), runs->label)
                           : "the runs have nothing in common",
                  has_one_case ? case_text(records.begin) : "inputs as labelled");
}

void chart_side_by_side(ChartSet *charts, const Results *runs, size_t run_count, Span in_case) {
    chart_runs(charts, (Plot){in_case.begin->problem, .topic = "runs"}, runs, run_count, in_case,
               separate_runs);
}

void chart_comparison(ChartSet *charts, const Comparison *comparison) {
    chart_runs(charts, (Plot){"compare", .topic = "builds"}, comparison->runs,
               comparison->run_count, all_records(comparison->runs), comparison->criteria.pairing);
}

static void add_change(Table *table, const Change *change) {
    const Record *const older = change->older, *const newer = change->newer;
    const Estimate ratio = change->ratio;
    const bool is_renamed = older && newer && !same_text(older->variant, newer->variant);
    table_add(table, is_renamed ? "%s, now %s" : "%s", (older ? older : newer)->name,
              is_renamed ? newer->variant : "");
    TABLE_ADD(table, time_text(change->old_time),
              newer && newer->exceeds > 0 ? arena_printf("> %s", time_text(newer->exceeds))
                                          : time_text(change->new_time));
    table_add_if(table, !isnan(ratio.value), "%+.1f%%", 100 * (ratio.value - 1));
    table_add_if(table, !isnan(ratio.low), "%+.1f%% to %+.1f%%", 100 * (ratio.low - 1),
                 100 * (ratio.high - 1));
    TABLE_ADD(table, change->verdict);
}

static void write_summary(FILE *stream, const Style *style, const Comparison *comparison) {
    const Pairing pairing = comparison->criteria.pairing;
    const size_t shared = comparison->compared - comparison->quiet;
    const char *const drift =
        !shared || pairing.drift == pairing.quiet_drift
            ? arena_printf("%.1f%%", 100 * pairing.quiet_drift)
        : comparison->quiet
            ? arena_printf("%.1f%% or %.1f%%", 100 * pairing.quiet_drift, 100 * pairing.drift)
            : arena_printf("%.1f%%", 100 * pairing.drift);
    const char *const outcome =
        comparison->failures || !comparison->undecided
            ? arena_printf("%zu failed or slower by more than %.10g%%", comparison->failures,
                           100 * comparison->criteria.threshold)
            : "none was shown to be a regression";
    write_paragraph(
        stream, style, "%zu compared, allowing %s for drift; %s.%s%s", comparison->compared, drift,
        outcome, comparison->undecided ? " " : "",
        comparison->undecided ? undecided_text(comparison->undecided, comparison->criteria) : "");
}

void write_comparison(FILE *stream, const Style *style, const Comparison *comparison) {
    FOR_LATER_RUNS(later, comparison) {
        write_paragraph(stream, style, "old: %s; new: %s", comparison->runs->label,
                        later->run->label);
        Table table = table_start("benchmark,>old,>new,>change,>95% interval,verdict");
        FOR_EACH(change, later->changes, later->count) {
            add_change(&table, change);
        }
        table_finish(&table, stream, style);
        FOR_NAMES(dispute, later->disputes) {
            write_paragraph(stream, style,
                            "DIFFERENT ANSWERS in %s: one program is wrong, or the two generate "
                            "different inputs.",
                            dispute);
        }
        FOR_NAMES(note, later->notes) {
            write_paragraph(stream, style, "%s", note);
        }
    }
    write_summary(stream, style, comparison);
}
