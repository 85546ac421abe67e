#include "bench/harness/report/charts.h"

#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/profile.h"

size_t colour_of(const Results *run, const char *problem, const char *variant) {
    json_t *const ideas = json_object_get(
        json_object_get(json_object_get(run->context, "studies"), problem), "ideas");
    size_t place = 0;
    for (void *at = json_object_iter(ideas); at && !same_text(json_object_iter_key(at), variant);
         at = json_object_iter_next(ideas, at)) {
        place++;
    }
    if (ideas && (json_object_get(ideas, variant) || !variant)) {
        return place;
    }
    Names variants = variants_in(problem_records(run, problem));
    for (size_t index = 0; index < variants.count && !same_text(variants.items[index], variant);
         index++) {
        place++;
    }
    names_free(&variants);
    return place;
}

static size_t colour_for(const Results *run, const Record *record) {
    return colour_of(run, record->problem, record->variant);
}

static Estimate seconds_of(const Record *record) {
    const Metrics *const metrics = &record->metrics;
    return (Estimate){metrics->real_time / 1e9, metrics->real_time_low / 1e9,
                      metrics->real_time_high / 1e9};
}

static void chart_ladder(ChartSet *charts, const Results *run, Span in_case) {
    const Record *const any = fastest_record(in_case);
    const Record *const baseline = any ? find_timed(in_case, any->baseline) : NULL;
    if (!baseline) {
        return;
    }
    char *const axis = phrase("speed-up over %s (log scale)", baseline->variant);
    Plot plot = {any->problem, "ladder", "log-bars", axis, .y_label = ""};
    const Ladder ladder = ladder_of(in_case);
    for (size_t index = 0; index < ladder.count; index++) {
        const Rung *const rung = &ladder.rungs[index];
        const Record *const record = rung->record;
        char *const value = phrase(
            rung->base && (record->threads > 1 || record->only_threads) ? "%s (step %s)" : "%s",
            ratio_text(record->metrics.speedup),
            ratio_text(rung->base ? speedup_over(rung->base, record).value : NAN));
        if (record->metrics.speedup > 0) {
            plot_bar(&plot, rung_text(record), speedup_of(record), value, colour_for(run, record));
        }
    }
    char *const subtitle = phrase("%s, with 95%% intervals", case_text(any));
    chart_set_add(charts, &plot, "the ladder", subtitle);
    free(ladder.rungs);
}

static void add_step_point(Plot *plot, const json_t *entry, size_t colour) {
    const double instructions = number_in(entry, "instructions");
    plot_point(plot, instructions, "",
               (Estimate){number_in(entry, "seconds") / instructions, NAN, NAN}, colour);
}

static void chart_steps(ChartSet *charts, const Results *run, Span problem) {
    const json_t *const first = first_profile(run->profile, problem.begin->problem);
    Plot plot = {problem.begin->problem, "steps", "steps", "instructions in a call",
                 .y_label = "time for an instruction"};
    Names variants = variants_in(problem);
    for (size_t index = 0; first && index < variants.count; index++) {
        const json_t *const entry = profile_of(run->profile, first, variants.items[index]);
        if (number_in(entry, "seconds") * number_in(entry, "instructions") > 0 &&
            !json_is_true(json_object_get(entry, "only_threads"))) {
            const json_t *const base = profile_of(run->profile, entry, text_in(entry, "builds_on"));
            const size_t colour = colour_of(run, plot.problem, variants.items[index]);
            plot_line(&plot, variants.items[index]);
            add_step_point(&plot, base ? base : entry, colour);
            add_step_point(&plot, entry, colour);
        }
    }
    names_free(&variants);
    chart_set_add(charts, &plot, "how each rung won",
                  "lines lead from a rung's base; lower left is faster");
}

static void chart_sizes(ChartSet *charts, const Results *run, Span problem, const Sweep *sweep) {
    const Record *const first = sweep->cases[0].begin;
    Plot plot = {first->problem, "sizes", "log-lines", .y_label = "time of a call (log scale)"};
    Names variants = variants_in(problem);
    bool is_semilog = false;
    for (size_t variant = 0; variant < variants.count; variant++) {
        const size_t lines = plot.count;
        is_semilog |= grows_exponentially(sweep, variants.items[variant]);
        for (size_t index = 0; index < sweep->count; index++) {
            const Record *const rung = find_rung(sweep->cases[index], variants.items[variant]);
            if (!rung || rung->only_threads || rung->rows < 1) {
                continue;
            }
            if (plot.count == lines) {
                plot_line(&plot, rung->variant);
            }
            plot_point(&plot, (double)rung->rows, size_text(rung->rows, rung->columns),
                       seconds_of(rung), colour_for(run, rung));
        }
    }
    names_free(&variants);
    const char *const scale = is_semilog ? "" : " (log scale)";
    char *const axis = first->columns && first->columns != first->rows
                           ? phrase("rows, with %lld columns%s", (long long)first->columns, scale)
                           : phrase("%s%s", first->columns ? "side" : "size", scale);
    plot.style = is_semilog ? "semilog-lines" : plot.style;
    plot.x_label = axis;
    chart_set_add(charts, &plot, "time against size", first->shape);
}

static void chart_isas(ChartSet *charts, const Results *run, Span in_case) {
    Plot plot = {in_case.begin->problem, "isa", "bars",
                 "speed-up over the variant's narrowest build", .y_label = ""};
    const Record *narrowest = NULL;
    FOR_RECORDS(record, in_case) {
        if (!is_serial(record)) {
            continue;
        }
        if (!narrowest || !same_text(narrowest->variant, record->variant)) {
            narrowest = record;
        } else if (!same_build(narrowest, record)) {
            const Estimate gain = speedup_over(narrowest, record);
            plot_bar(&plot, rung_text(record), gain, ratio_text(gain.value),
                     colour_for(run, record));
        }
    }
    chart_set_add(charts, &plot, "what wider vectors gain", case_text(in_case.begin));
}

/* Each threaded variant in the case where it has the most work. The ladder shows the first case. */
static void chart_threads(ChartSet *charts, const Results *run, Span problem) {
    Plot plot = {problem.begin->problem, "threads", "lines", "threads",
                 .y_label = "speed-up over one thread"};
    Names variants = variants_in(problem);
    for (size_t variant = 0; variant < variants.count; variant++) {
        Span heaviest = {0};
        const Record *slowest = NULL;
        FOR_SPANS(in_case, first_case, problem) {
            const Record *const alone = find_rung(in_case, variants.items[variant]);
            if (alone && alone->threads == 1 && largest_team(in_case, alone) != alone &&
                (!slowest || alone->metrics.real_time > slowest->metrics.real_time)) {
                slowest = alone;
                heaviest = in_case;
            }
        }
        if (slowest) {
            char *const name = phrase("%s, %s", slowest->variant, case_text(slowest));
            plot_line(&plot, name);
        }
        FOR_RECORDS(record, heaviest) {
            if (record->fate == TIMED && same_build(record, slowest)) {
                plot_point(&plot, (double)record->threads, size_text(record->threads, 0),
                           speedup_over(slowest, record), colour_for(run, record));
            }
        }
    }
    names_free(&variants);
    chart_set_add(charts, &plot, "thread scaling", "each variant in its largest case");
}

void chart_run(ChartSet *charts, const Results *run) {
    FOR_SPANS(problem, first_problem, all_records(run)) {
        chart_ladder(charts, run, first_case(problem));
        chart_steps(charts, run, problem);
        FOR_SPANS(in_case, first_case, problem) {
            const Sweep sweep = sweep_from(problem, in_case);
            if (sweep.count > 1) {
                chart_sizes(charts, run, problem, &sweep);
            }
            free(sweep.cases);
        }
        chart_isas(charts, run, first_case(problem));
        chart_threads(charts, run, problem);
    }
}
