#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/google_flags.h"
#include "bench/harness/commands/interleave.h"
#include "bench/harness/report/views.h"

#include <signal.h>
#include <unistd.h>

static const Option output_options[] = {
    {"label", "TEXT", "names the run in reports (default: from its CPU, compiler and flags)"},
    {"benchmark_format", "FORMAT", "of standard output: console, json, csv or markdown"},
    {"benchmark_out", "FILE", "write the results here, not to a new folder in results/"},
    {"benchmark_out_format", "FORMAT", "of that file (default: json)"},
    {"benchmark_report_aggregates_only", NULL, "leave out the single repetitions"},
    {"benchmark_list_tests", NULL, "print the names, and time nothing"},
    {"paced", NULL, NULL},
    {0},
};

/* A whole suite is too long to read in a terminal, and the report has all of it. */
static bool is_whole_suite(const Arguments *arguments) {
    static const char *const choices[] = {"problem", "variant", "size",
                                          "shape",   "input",   "benchmark_filter"};
    bool is_whole = arguments->program->study_count > 1;
    for (size_t index = 0; index < COUNT_OF(choices); index++) {
        is_whole &= !has_option(arguments, choices[index]);
    }
    return is_whole;
}

static void write_ladders(const Results *results) {
    FOR_SPANS(problem, first_problem, all_records(results)) {
        write_heading(stdout, &console_style, 4, "%s %s", problem.begin->problem,
                      case_text(problem.begin));
        write_ladder(stdout, &console_style, results, first_case(problem));
    }
    write_heading(stdout, &console_style, 4, "Headline");
    write_headline(stdout, &console_style, results);
    write_core_note(stdout, &console_style, results);
}

typedef struct {
    size_t pass, passes;
    double start, first_pass_end;
} Progress;

/* The first pass also calibrates, so it takes about twice as long as a later one. */
static const char *time_left(const Progress *progress) {
    const double each = progress->pass > 1 ? (wall_seconds() - progress->first_pass_end) /
                                                 (double)(progress->pass - 1)
                                           : (progress->first_pass_end - progress->start) / 2;
    return duration_text(each * (double)(progress->passes - progress->pass));
}

static void show_case(void *line, const TimedCase *timed, uint64_t turn) {
    (void)turn;
    show_progress("%s: %s", (const char *)line, timed->planned->name);
}

/* Saving along the way means that even a kill loses only the latest rounds. */
static void make_passes(Run *run, const Destination *to) {
    Progress progress = {0, run->method.rounds, .start = wall_seconds()};
    for (double saved = -INFINITY; progress.pass < progress.passes && !interrupted();
         progress.pass++) {
        char *const line =
            arena_printf(progress.pass ? "pass %zu of %zu, about %s left" : "pass %zu of %zu",
                         progress.pass + 1, progress.passes, time_left(&progress));
        if (!isatty(STDERR_FILENO) &&
            progress.pass % (1 + progress.passes / 4) == (progress.passes > 3)) {
            say("%s", line);
        }
        run_pass(run, progress.pass, (Observer){show_case, .state = line});
        progress.first_pass_end = progress.pass ? progress.first_pass_end : wall_seconds();
        if (wall_seconds() > saved + 1 && !is_device_or_pipe(to->file) && !interrupted()) {
            const size_t mark = arena_mark();
            const Results results = run_results(run);
            (void)save_results(to, &results);
            arena_rewind(mark);
            saved = wall_seconds();
        }
    }
    clear_progress();
}

Status conclude_run(const Results *results, bool found_fault) {
    if (interrupted()) {
        return STATUS_INTERRUPTED;
    }
    if (found_fault) {
        say("the run failed: see the warnings above");
        return STATUS_FAILED;
    }
    if (!fastest_record(all_records(results))) {
        say("nothing was timed: every variant was skipped; a larger --budget may help");
        return STATUS_UNFIT;
    }
    return STATUS_OK;
}

Status time_plan(const Arguments *arguments, const Plan *plan, Method method, Observer turns,
                 const Destination *to, Results *results) {
    catch_interrupts();
    (void)signal(SIGPIPE, SIG_IGN); /* a reader that goes away must not cost the results */
    Run run = run_open(arguments->program, plan, method);
    if (has_option(arguments, "label")) {
        json_put(run.context, "label", json_text(option_text(arguments, "label", NULL)));
    }
    add_given_context(arguments, run.context);
    if (turns.case_by_case) {
        run_pass(&run, 0, turns);
    } else {
        make_passes(&run, to);
    }
    *results = run_results(&run);
    json_put(results->context, "complete", json_boolean(!interrupted()));
    results->source = save_results(to, results);
    publish_results(to, results);
    const Status status = conclude_run(results, run.found_fault);
    run_close(&run);
    return status;
}

static Status run_plan(const Arguments *arguments, Plan *plan) {
    const Method method = choose_method(arguments, plan);
    const Format format = choose_format(arguments, "benchmark_format", CONSOLE);
    const bool aggregates_only = option_switch(arguments, "benchmark_report_aggregates_only") ||
                                 option_switch(arguments, "benchmark_display_aggregates_only");
    apply_google_flags(arguments);
    Results results;
    const Destination to = choose_destination(arguments);
    const bool is_paced = option_switch(arguments, "paced");
    const Observer turns = is_paced ? take_turns(plan) : (Observer){0};
    const Status status = time_plan(arguments, plan, method, turns, &to, &results);
    restore_output();
    if (!is_paced) {
        if (format == CONSOLE && is_whole_suite(arguments)) {
            write_ladders(&results);
        } else {
            write_results(stdout, format, &results, aggregates_only);
        }
        fflush(stdout);
        say_where_saved(&to, results.source);
    }
    return status;
}

static Status run(const Arguments *arguments) {
    tell_verbosity_from_variant(arguments);
    divert_output();
    Plan plan = make_plan(arguments, (Scope){0});
    if (!option_switch(arguments, "benchmark_list_tests")) {
        return run_plan(arguments, &plan);
    }
    restore_output();
    FOR_CASES(planned, &plan) {
        FOR_EACH(entry, planned->entries, planned->entry_count) {
            puts(entry->name);
        }
    }
    return STATUS_OK;
}

const Command run_command = {
    .name = "run",
    .operands = "",
    .summary = "Check and time the variants in process.\n"
               "Prints their speed-ups, and keeps the samples in a new folder under results/.",
    .example = "--benchmark_repetitions 21 --threads 1",
    .options = {selection_options, output_options, google_options},
    .main = run,
};
