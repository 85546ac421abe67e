#include "bench/harness/report/charts.h"

#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"

static Label entry_text(const Record *record, bool with_isa) {
    Label label;
    const int length = snprintf(label.text, sizeof label.text, with_isa ? "%.40s (%.16s)" : "%.40s",
                                record->variant, record->isa);
    if (record->threads > 1) {
        snprintf(label.text + length, sizeof label.text - (size_t)length, ", %d threads",
                 (int)record->threads);
    }
    return label;
}

static Estimate seconds_of(const Record *record) {
    const Metrics *const metrics = &record->metrics;
    return (Estimate){metrics->real_time / 1e9, metrics->real_time_low / 1e9,
                      metrics->real_time_high / 1e9};
}

static void chart_ladder(ChartSet *charts, Span in_case) {
    const Record *const any = fastest_record(in_case);
    const Record *const baseline = any ? find_timed(in_case, any->baseline) : NULL;
    if (!baseline) {
        return;
    }
    char *const axis =
        format_text("speed-up over %s (log scale, with 95%% intervals)", baseline->variant);
    Plot plot = {any->problem, "ladder", "log-bars", axis, .y_label = ""};
    FOR_RECORDS(record, in_case) {
        const Record *const shown[] = {record, largest_team(in_case, record)};
        const size_t count =
            is_rung(in_case, record) && record->metrics.speedup > 0 ? 1 + (shown[1] != record) : 0;
        for (size_t index = 0; index < count; index++) {
            plot_bar(&plot, entry_text(shown[index], !same_text(record->isa, "baseline")).text,
                     speedup_of(shown[index]), ratio_text(shown[index]->metrics.speedup).text,
                     shown[index]->threads > 1);
        }
    }
    chart_set_add(charts, &plot,
                  format_text("%s, %s: the ladder", any->problem, case_text(any).text));
    free(axis);
}

static void chart_sizes(ChartSet *charts, Span problem, const Sweep *sweep) {
    Plot plot = {problem.begin->problem, "sizes", "log-lines", "size (log scale)",
                 .y_label = "time of a call (log scale)"};
    Names variants = variants_in(problem);
    for (size_t variant = 0; variant < variants.count; variant++) {
        const size_t lines = plot.count;
        for (size_t index = 0; index < sweep->count; index++) {
            const Record *const rung = find_rung(sweep->cases[index], variants.items[variant]);
            if (rung && plot.count == lines) {
                plot_line(&plot, entry_text(rung, false).text);
            }
            if (rung) {
                plot_point(&plot, (double)rung->rows, size_text(rung->rows, rung->columns).text,
                           seconds_of(rung));
            }
        }
    }
    names_free(&variants);
    const char *const shape = sweep->cases[0].begin->shape;
    chart_set_add(
        charts, &plot,
        format_text("%s%s%s: time against size", plot.problem, *shape ? ", " : "", shape));
}

static void chart_isas(ChartSet *charts, Span in_case) {
    Plot plot = {in_case.begin->problem, "isa", "bars",
                 "speed-up over the variant's narrowest build", .y_label = ""};
    const Record *narrowest = NULL;
    size_t colour = 0;
    FOR_RECORDS(record, in_case) {
        const Record *const rung = find_rung(in_case, record->variant);
        if (record->fate != TIMED || !rung || record->threads != rung->threads) {
            continue;
        }
        if (!narrowest || !same_text(narrowest->variant, record->variant)) {
            narrowest = record;
            colour = 0;
        }
        if (!same_build(narrowest, rung)) {
            const Estimate gain = speedup_over(narrowest, record);
            plot_bar(&plot, entry_text(record, true).text, gain, ratio_text(gain.value).text,
                     colour++);
        }
    }
    chart_set_add(
        charts, &plot,
        format_text("%s, %s: instruction sets", plot.problem, case_text(in_case.begin).text));
}

static void plot_scaling(Plot *plot, Span in_case, const Record *alone) {
    char *const name = format_text("%s, %s", alone->variant, case_text(alone).text);
    plot_line(plot, name);
    free(name);
    FOR_RECORDS(record, in_case) {
        if (record->fate == TIMED && same_build(record, alone)) {
            plot_point(plot, (double)record->threads, size_text(record->threads, 0).text,
                       speedup_over(alone, record));
        }
    }
}

/* Each threaded variant where it has the most work, and in the first case, where it has little. */
static void chart_threads(ChartSet *charts, Span problem) {
    Plot plot = {problem.begin->problem, "threads", "lines", "threads",
                 .y_label = "speed-up over one thread"};
    Names variants = variants_in(problem);
    for (size_t variant = 0; variant < variants.count; variant++) {
        Span heaviest = {0};
        const Record *slowest = NULL;
        FOR_SPANS(in_case, first_case, problem) {
            const Record *const alone = find_rung(in_case, variants.items[variant]);
            if (!alone || alone->threads > 1 || largest_team(in_case, alone) == alone) {
                continue;
            }
            if (in_case.begin == problem.begin) {
                plot_scaling(&plot, in_case, alone);
            } else if (!slowest || alone->metrics.real_time > slowest->metrics.real_time) {
                slowest = alone;
                heaviest = in_case;
            }
        }
        if (slowest) {
            plot_scaling(&plot, heaviest, slowest);
        }
    }
    names_free(&variants);
    chart_set_add(charts, &plot, format_text("%s: thread scaling", plot.problem));
}

void chart_run(ChartSet *charts, const Results *run) {
    FOR_SPANS(problem, first_problem, all_records(run)) {
        chart_ladder(charts, first_case(problem));
        FOR_SPANS(in_case, first_case, problem) {
            const Sweep sweep = sweep_from(problem, in_case);
            if (sweep.count > 1) {
                chart_sizes(charts, problem, &sweep);
            }
            free(sweep.cases);
        }
        chart_isas(charts, first_case(problem));
        chart_threads(charts, problem);
    }
}

void chart_side_by_side(ChartSet *charts, const Results *runs, size_t run_count) {
    FOR_SPANS(problem, first_problem, all_records(&runs[0])) {
        const Span in_case = first_case(problem);
        Plot plot = {problem.begin->problem, "runs", "log-time-bars",
                     "time of a call (log scale; shorter is faster)", .y_label = ""};
        FOR_RECORDS(record, in_case) {
            for (size_t run = 0; is_rung(in_case, record) && run < run_count; run++) {
                const Record *const other = counterpart(&runs[run], record);
                char *const name =
                    format_text("%s, run %zu", entry_text(record, false).text, run + 1);
                if (other) {
                    plot_bar(&plot, name, seconds_of(other),
                             time_text(other->metrics.real_time).text, run);
                }
                free(name);
            }
        }
        chart_set_add(charts, &plot,
                      format_text("%s, %s: the runs side by side", plot.problem,
                                  case_text(in_case.begin).text));
    }
}
