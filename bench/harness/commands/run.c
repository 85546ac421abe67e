#include "bench/harness/base/clock.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/pace.h"
#include "bench/harness/measure/machine.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"

#include <unistd.h>

static const Option output_options[] = {
    {"benchmark_format", "FORMAT", "of standard output: console, json, csv or markdown"},
    {"benchmark_out", "FILE", "write the results here, not to a new folder in results/"},
    {"benchmark_out_format", "FORMAT", "of that file (default: json)"},
    {"benchmark_report_aggregates_only", NULL, "leave out the single repetitions"},
    {"benchmark_list_tests", NULL, "print the names, and time nothing"},
    {"paced", NULL, NULL},
    {0},
};

typedef enum { CONSOLE, JSON, CSV, MARKDOWN } Format;

typedef struct {
    Format shown, saved;
    bool aggregates_only;
    char *folder; /* NULL with --benchmark_out */
    char *file;
} Destination;

static Format choose_format(const Arguments *arguments, const char *option, Format fallback) {
    return option_text(arguments, option, NULL)
               ? (Format)option_choice(arguments, option, "console,json,csv,markdown")
               : fallback;
}

static Destination choose_destination(const Arguments *arguments) {
    const char *const file = option_text(arguments, "benchmark_out", NULL);
    Destination to = {choose_format(arguments, "benchmark_format", CONSOLE),
                      choose_format(arguments, "benchmark_out_format", JSON),
                      .aggregates_only =
                          option_switch(arguments, "benchmark_report_aggregates_only")};
    if (!file && to.saved != JSON) {
        die(STATUS_BAD_USAGE, "--benchmark_out_format needs --benchmark_out");
    }
    to.folder = file ? NULL : make_unique_folder(RESULTS_FOLDER, "");
    to.file = file ? format_text("%s", file) : result_file_at(to.folder);
    require_writable(to.file);
    return to;
}

static void write_summary(FILE *stream, const Style *style, const Results *results) {
    FOR_SPANS(problem, first_problem, all_records(results)) {
        write_growth(stream, style, problem);
    }
    if (first_case(all_records(results)).end != all_records(results).end) {
        write_heading(stream, style, 4, "Headline");
        write_headline(stream, style, results);
    }
}

static void write_results(FILE *stream, Format format, const Results *results,
                          bool aggregates_only) {
    if (format == JSON || format == CSV) {
        (format == JSON ? write_json : write_csv)(stream, results, aggregates_only);
        return;
    }
    const Style *style = format == CONSOLE ? &console_style : &markdown_style;
    FOR_SPANS(in_case, first_case, all_records(results)) {
        write_case(stream, style, results, in_case);
    }
    write_summary(stream, style, results);
}

static void save(const Destination *to, const Results *results) {
    Output output = output_open(to->file);
    write_results(output.stream, to->saved, results, to->aggregates_only);
    output_commit(&output);
}

typedef struct {
    const Plan *plan;
    size_t index; /* of the case being timed */
    size_t rounds;
    double start;
} Progress;

/* Assumes that the entries to come cost as much as those so far. */
static Label time_left(const Progress *progress, size_t round) {
    double done = 0, all = 0;
    for (size_t index = 0; index < progress->plan->count; index++) {
        const double entries = (double)progress->plan->cases[index].entry_count;
        all += entries;
        done += index < progress->index ? entries : 0;
        done += index == progress->index ? entries * (double)round / (double)progress->rounds : 0;
    }
    const double elapsed = wall_seconds() - progress->start;
    return duration_text(done > 0 ? elapsed * (all - done) / done
                                  : 0.025 * all * (double)progress->rounds);
}

static void show_round(void *state, size_t round, uint64_t turn) {
    (void)turn;
    const Progress *const progress = state;
    show_progress("[%zu/%zu] %s, round %zu, about %s left", progress->index + 1,
                  progress->plan->count, progress->plan->cases[progress->index].name, round + 1,
                  time_left(progress, round).text);
}

/* Saving after each case means that even a kill loses only the case in hand. */
static void time_cases(Bench *bench, const Plan *plan, const Destination *to, bool paced) {
    Progress progress = {plan, 0, bench->method.rounds, wall_seconds()};
    for (; progress.index < plan->count && !interrupted(); progress.index++) {
        PlannedCase *const planned = &plan->cases[progress.index];
        if (!paced && isatty(STDERR_FILENO)) {
            show_round(&progress, 0, 0);
        } else if (!paced) {
            say("[%zu/%zu] %s, about %s left", progress.index + 1, plan->count, planned->name,
                time_left(&progress, 0).text);
        }
        const size_t before = bench->results.count;
        measure_case(bench, planned,
                     paced ? (Observer){await_turn, planned->name}
                           : (Observer){show_round, &progress});
        clear_progress();
        const Span records = all_records(&bench->results);
        if (bench->results.count > before && !is_device_or_pipe(to->file)) {
            save(to, &bench->results);
        }
        if (bench->results.count > before && to->shown == CONSOLE && !paced) {
            write_case(stdout, &console_style, &bench->results,
                       (Span){records.begin + before, records.end});
            fflush(stdout);
        }
    }
}

/* Leaves the data that a plain `gnuplot plot.gp` draws. */
static void publish(const char *folder, const Results *results) {
    ChartSet charts = chart_set_open(folder);
    chart_run(&charts, results);
    chart_set_finish(&charts, false);
    chart_set_free(&charts);
    mark_latest(folder);
}

static Status conclude(const Bench *bench, const Destination *to, bool paced) {
    if (!paced) {
        say("%s in %s", interrupted() ? "interrupted; the finished cases are" : "the results are",
            to->file);
    }
    if (interrupted()) {
        return STATUS_INTERRUPTED;
    }
    if (bench->found_fault) {
        say("the run failed: see the faults above");
        return STATUS_FAILED;
    }
    if (!fastest_record(all_records(&bench->results), INT64_MAX)) {
        say("nothing was timed: every variant was skipped; a larger --budget may help");
        return STATUS_UNFIT;
    }
    return STATUS_OK;
}

static Status run_plan(const Arguments *arguments, Plan *plan, Method method) {
    const bool paced = option_switch(arguments, "paced");
    const Destination to = choose_destination(arguments);
    if (paced) {
        prepare_for_pacing(plan);
    }
    catch_interrupts();
    Bench bench = bench_open(arguments->program, plan, method);
    time_cases(&bench, plan, &to, paced);
    fit_growth(&bench.results);
    json_put(bench.results.context, "complete", json_boolean(!interrupted()));
    save(&to, &bench.results);
    if (to.folder) {
        publish(to.folder, &bench.results);
    }
    if (to.shown != CONSOLE) {
        write_results(stdout, to.shown, &bench.results, to.aggregates_only);
    } else if (!paced) {
        write_summary(stdout, &console_style, &bench.results);
    }
    fflush(stdout);
    const Status status = conclude(&bench, &to, paced);
    bench_close(&bench);
    free(to.folder);
    free(to.file);
    return status;
}

static Status run(const Arguments *arguments) {
    const Method method = choose_method(arguments);
    Plan plan = make_plan(arguments);
    const bool only_list = option_switch(arguments, "benchmark_list_tests");
    for (size_t index = 0; only_list && index < plan.count; index++) {
        for (size_t entry = 0; entry < plan.cases[index].entry_count; entry++) {
            puts(plan.cases[index].entries[entry].name);
        }
    }
    const Status status = only_list ? STATUS_OK : run_plan(arguments, &plan, method);
    plan_free(&plan);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "",
    .summary = "Check and time the variants in process.\n"
               "Prints their speed-ups, and keeps the samples in a new folder under results/.",
    .example = "--benchmark_repetitions 21 --threads 1",
    .options = {selection_options, output_options},
    .main = run,
};
