#include "bench/harness/report/charts.h"

#include "bench/harness/report/cache_chart.h"
#include "bench/harness/report/findings.h"
#include "bench/harness/report/history_chart.h"
#include "bench/harness/report/map.h"
#include "bench/harness/report/size_charts.h"
#include "bench/harness/report/views.h"

/* A file that is far slower than most of its class would squeeze the other bars together. So the
 * scale ends a little below the slowest file that is not, and such a bar is a stub with its figure.
 */
static double shortest_bar(const Results *run, Ladder ladder) {
    const double far = 5;
    const Record *const middle = ladder.rungs[ladder.count / 2].record;
    double shortest = 1;
    FOR_EACH(rung, ladder.rungs, ladder.count) {
        const Record *const record = rung->record;
        const bool is_users =
            is_users_kind(study_text(run, record->problem, "kinds", record->variant));
        if (!is_users || record->metrics.speedup * far > fmin(1, middle->metrics.speedup)) {
            shortest = fmin(shortest, record->metrics.speedup);
        }
    }
    return shortest / 1.8;
}

static const char *failures_text(Span in_case) {
    enum { MOST_NAMED = 12 };
    Names failed = {0};
    size_t unnamed = 0;
    FOR_RECORDS(record, in_case) {
        if (record->status == FAILED && failed.count < MOST_NAMED) {
            names_add_once(&failed, arena_printf("%s (%.30s)", record->variant,
                                                 record->fault.reason ? "failed" : record->reason));
        } else {
            unnamed += record->status == FAILED;
        }
    }
    return failed.count
               ? arena_printf(unnamed ? "; not ranked: %s, and %zu more" : "; not ranked: %s",
                              names_join(&failed, ", "), unnamed)
               : "";
}

/* Leaves out the rungs that are made for other inputs, and names them. */
static Ladder rungs_to_show(const Results *run, Span problem, Names *others) {
    const Ladder all = ranked_ladder(run, first_case(problem));
    Ladder shown = {0};
    FOR_EACH(rung, all.rungs, all.count) {
        if (is_for_other_inputs(problem, rung->record->variant)) {
            names_add_once(others, rung->record->variant);
        } else {
            APPEND(shown.rungs, shown.count, *rung);
        }
    }
    return shown;
}

static void chart_ladder(ChartSet *charts, const Results *run, Span problem) {
    const Span in_case = first_case(problem);
    const Record *const any = fastest_record(in_case);
    const Record *const baseline = any ? find_timed(in_case, any->baseline) : NULL;
    if (!baseline || !finding_text(in_case)) {
        return;
    }
    Plot plot = {any->problem, "ladder", "log-bars",
                 .x_label = arena_printf("speed-up over %s (log scale; longer is faster)",
                                         baseline->variant)};
    Names others = {0};
    const Ladder ladder = rungs_to_show(run, problem, &others);
    const double shortest = ladder.count ? shortest_bar(run, ladder) : 1;
    const bool has_rungs = colour_of(run, baseline, 0) != KIND_COUNT - 1;
    FOR_EACH(rung, ladder.rungs, ladder.count) {
        const Record *const record = rung->record;
        const size_t colour = colour_of(run, record, 0);
        const bool is_cut = record->metrics.speedup < shortest;
        if (record->metrics.speedup > 0) {
            plot_bar(&plot,
                     arena_printf(has_rungs && colour == KIND_COUNT - 1 ? "► %s" : "%s",
                                  rung_text(record)),
                     is_cut ? (Estimate){shortest, NAN, NAN} : speedup_of(record),
                     arena_printf(is_cut ? "%s, which is off the scale" : "%s",
                                  ratio_text(record->metrics.speedup)),
                     colour);
        }
    }
    chart_set_add(
        charts, &plot, finding_text(in_case),
        arena_printf(others.count ? "%s%s; made for other inputs, and on the map: %s" : "%s%s",
                     case_text(any), failures_text(in_case), names_join(&others, ", ")));
}

/* A bar's three numbers are where its parts end: memory, branches and the core. */
static void chart_shares(ChartSet *charts, const Results *run, const ProfileEntry *first) {
    Plot plot = {first->timing.problem, "shares", "stacked-bars",
                 .x_label = "share of each variant's own time; the two on the left may be larger"};
    const ProfileEntry *fastest = NULL;
    FOR_PROFILE(entry, &run->profile) {
        if (profile_of(&run->profile, first, entry->timing.variant) == entry &&
            !entry->timing.only_threads && entry->core_share >= 0) {
            plot_bar(&plot, entry->timing.variant,
                     (Estimate){entry->memory_share + entry->branch_share, entry->memory_share, 1},
                     entry->bottleneck, KIND_COUNT);
            if (!fastest || faster_of(&fastest->timing, &entry->timing) == &entry->timing) {
                fastest = entry;
            }
        }
    }
    if (fastest) {
        chart_set_add(charts, &plot,
                      arena_printf("%s spends %s of its time in the core", fastest->timing.variant,
                                   percent_text(fastest->core_share)),
                      first->input);
    }
}

static void chart_isas(ChartSet *charts, const Results *run, Span in_case) {
    Plot plot = {in_case.begin->problem, "isa", "bars",
                 .x_label = "speed-up over the variant's narrowest build"};
    const Record *narrowest = NULL;
    double most = 0;
    FOR_RECORDS(record, in_case) {
        if (!is_serial(record)) {
            continue;
        }
        if (!narrowest || !same_text(narrowest->variant, record->variant)) {
            narrowest = record;
        } else if (!same_build(narrowest, record)) {
            const Estimate gain = speedup_over(narrowest, record);
            plot_bar(&plot, rung_text(record), gain, ratio_text(gain.value),
                     colour_of(run, record, 0));
            most = fmax(most, gain.value);
        }
    }
    chart_set_add(charts, &plot,
                  arena_printf("wider vectors give up to %s the speed", ratio_text(most)),
                  case_text(in_case.begin));
}

/* Each threaded variant in the case where it has the most work. The ladder shows the first case. */
static void chart_threads(ChartSet *charts, Span problem) {
    Grouping variants = {0};
    FOR_SPANS(in_case, first_case, problem) {
        FOR_RECORDS(record, in_case) {
            if (is_rung(in_case, record) && record->threads == 1 &&
                largest_team(in_case, record) != record) {
                add_to_group(&variants, record->variant, record);
            }
        }
    }
    for (size_t first = 0; first < variants.count; first += MOST_LINES) {
        Plot plot = {problem.begin->problem, "threads", "lines", "threads",
                     .y_label = "speed-up over one thread"};
        double most = 0;
        for (const Group *rungs = variants.groups + first;
             rungs < variants.groups + variants.count && plot.count < MOST_LINES; rungs++) {
            const Record *alone = rungs->records[0];
            FOR_MEMBERS(rung, *rungs) {
                alone = rung->metrics.real_time > alone->metrics.real_time ? rung : alone;
            }
            plot_line(&plot, arena_printf("%s, %s", alone->variant, case_text(alone)));
            const Span builds = builds_of(problem, alone);
            FOR_RECORDS(team, builds) {
                if (team->status == TIMED && same_build(team, alone) && same_case(team, alone)) {
                    const Estimate gain = speedup_over(alone, team);
                    plot_point(&plot, (double)team->threads, "", gain, KIND_COUNT + plot.count - 1);
                    most = fmax(most, gain.value);
                }
            }
        }
        chart_set_add(charts, &plot,
                      arena_printf("more threads give %sup to %s the speed",
                                   variants.count > MOST_LINES ? "these " : "", ratio_text(most)),
                      "each variant on its largest input");
    }
}

static void chart_race(ChartSet *charts, const Results *run, Span in_case) {
    Plot plot = {in_case.begin->problem, "race", "log-time-bars",
                 .x_label = "time of a whole process, by hyperfine (log scale; shorter is better)"};
    const Record *best = NULL;
    FOR_RECORDS(record, in_case) {
        if (record->status == TIMED) {
            plot_bar(&plot, record->process.description, seconds_per(record, 1),
                     time_text(record->metrics.real_time), colour_of(run, record, GREY_LINE));
            best = same_text(record->name, EMPTY_PROGRAM) ? best : faster_of(best, record);
        }
    }
    chart_set_add(charts, &plot,
                  arena_printf("the fastest whole process takes %s",
                               time_text(best ? best->metrics.real_time : NAN)),
                  case_text(in_case.begin));
}

void chart_run(ChartSet *charts, const Results *run) {
    charts->machine = machine_text(run, 1);
    FOR_SPANS(problem, first_problem, all_records(run)) {
        charts->core = core_text(run, first_case(problem), true);
        chart_ladder(charts, run, problem);
        chart_history(charts, run, first_case(problem));
        charts->core = core_text(run, problem, false);
        chart_map(charts, problem);
        chart_sweeps(charts, run, problem);
        chart_caches(charts, run, problem);
        charts->core = core_text(run, first_case(problem), false);
        chart_isas(charts, run, first_case(problem));
        charts->core = *core_text(run, problem, true) ? "shared core" : "";
        chart_threads(charts, problem);
    }
    charts->core = "";
    FOR_PROFILE(entry, &run->profile) {
        if (opens_profiled_case(&run->profile, entry)) {
            chart_shares(charts, run, entry);
        }
    }
    charts->core = "shared core";
    FOR_SPANS(in_case, first_case, raced_records(run)) {
        chart_race(charts, run, in_case);
    }
}
