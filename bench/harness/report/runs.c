/* Several runs side by side. */
#include "bench/harness/report/charts.h"
#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/change.h"

static char *describe_value(const char *key, const json_t *value) {
    if (same_text(key, "memory_bandwidth") && value) {
        return phrase("%sB/s on one thread", rate_text(json_number_value(value)));
    }
    if (json_is_boolean(value)) {
        return phrase("%s", json_is_true(value) ? "yes" : "no");
    }
    if (json_is_integer(value)) {
        return phrase("%lld", (long long)json_integer_value(value));
    }
    if (json_is_real(value)) {
        return phrase("%s", rate_text(json_real_value(value)));
    }
    return phrase("%s", json_is_string(value) ? json_string_value(value) : "");
}

/* Adds an item to a list in prose. Takes over `list` and `item`. */
static char *extend(char *list, const char *name, char *item) {
    char *const longer =
        phrase("%s%s%s%s%s", list, *list ? "; " : "", name, *name ? " " : "", item);
    return longer;
}

static char *describe(const Results *run, const char *key) {
    json_t *const value = json_object_get(run->context, key);
    char *text = describe_value(key, value);
    for (size_t index = 0; index < json_array_size(value); index++) {
        text = extend(text, "", describe_value("", json_array_get(value, index)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        text =
            extend(text, json_object_iter_key(at), describe_value("", json_object_iter_value(at)));
    }
    return text;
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
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        table_add(&table, "%s", rows[row][0]);
        for (size_t run = 0; run < run_count; run++) {
            char *const text = describe(&runs[run], rows[row][1]);
            table_add(&table, "%s", *text ? text : "unknown");
        }
    }
    table_finish(&table, stream, style);
}

/* The best build of the record's variant in the same case of another run, or NULL. */
static const Record *counterpart(const Results *run, const Record *record) {
    FOR_SPANS(in_case, first_case, problem_records(run, record->problem)) {
        if (same_case(in_case.begin, record)) {
            const Record *const rung = find_rung(in_case, record->variant);
            return rung && rung->threads == record->threads ? rung : NULL;
        }
    }
    return NULL;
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
        table_add_column(&table, ">ratio");
    }
    FOR_SPANS(in_case, first_case, problem) {
        FOR_RECORDS(record, in_case) {
            if (!is_shown(in_case, record)) {
                continue;
            }
            table_add(&table, "%s", case_text(record));
            table_add(&table, "%s", record->variant);
            for (size_t run = 0; run < run_count; run++) {
                const Record *const other = counterpart(&runs[run], record);
                const double time = other ? other->metrics.real_time : NAN;
                table_add(&table, other && !same_text(other->isa, record->isa) ? "%s (%s)" : "%s",
                          time_text(time), other ? other->isa : "");
                table_add(&table, "%s", run ? ratio_text(record->metrics.real_time / time) : "");
            }
        }
    }
    table_finish(&table, stream, style);
}

static void plot_run(Plot *plot, const Results *run, size_t colour, Span records, bool paired) {
    const bool has_one_case = first_case(records).end == records.end;
    const size_t lines = plot->count;
    double row = 0;
    FOR_SPANS(in_case, first_case, records) {
        FOR_RECORDS(record, in_case) {
            const Record *const other = is_shown(in_case, record) ? counterpart(run, record) : NULL;
            if (other && plot->count == lines) {
                plot_line(plot, run->label);
            }
            if (other) {
                char *const name = phrase(has_one_case ? "%s" : "%s in %s %s", rung_text(record),
                                          record->problem, case_text(record));
                plot_point(plot, row, name,
                           colour ? time_change(other, record, paired, 0) : (Estimate){1, 1, 1},
                           colour);
            }
            row += is_shown(in_case, record);
        }
    }
}

static const char axis[] = "speed against the first (log scale; right is faster)";

void chart_side_by_side(ChartSet *charts, const Results *runs, size_t run_count, Span in_case) {
    Plot plot = {in_case.begin->problem, "runs", "dots", axis, .y_label = ""};
    for (size_t run = 0; run < run_count; run++) {
        plot_run(&plot, &runs[run], run, in_case, false);
    }
    chart_set_add(charts, &plot, "the runs side by side", case_text(in_case.begin));
}

void chart_comparison(ChartSet *charts, const Results *runs, size_t run_count, bool paired) {
    Plot plot = {"compare", "builds", "dots", axis, .y_label = ""};
    for (size_t run = 0; run < run_count; run++) {
        plot_run(&plot, &runs[run], run, all_records(runs), paired);
    }
    chart_set_add(charts, &plot, "every variant under every build",
                  paired ? "interleaved, with 95% intervals" : "unpaired, with 95% intervals");
}
