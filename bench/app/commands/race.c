#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/app/submissions/race/race_entries.h"
#include "bench/app/submissions/race/rows.h"
#include "bench/app/submissions/sandbox/confine.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/race_files.h"

static const Option options[] = {
    {"problem", "P,...", "only these problems"},
    {"command", "CMD", "a program of yours, which reads standard input; repeatable"},
    {"variant", "A,B,...", "only these variants, beside the default"},
    {"size", "S,...", "each N or RxC (default: the contest's largest)"},
    {"shape", "S", "the kind of input"},
    {"seed", "K", "for the input (default: 1)"},
    {"runs", "N", "of each command (default: 15, or as few as 6 if they are slow)"},
    {"budget", "SECONDS", "of CPU time for one run (default: 2, or 5 with --command)"},
    {"format", "FORMAT", "console, json or csv"},
    {"out", "DIR", "for hyperfine's JSON (default: a new folder in the latest run)"},
    {0},
};

typedef struct {
    RaceSettings settings;
    int64_t runs; /* 0 to fit a minute */
    RowFormat format;
    const char *folder; /* made once there is something to keep */
    json_t *rows;
} Race;

/* False if anything failed. */
static bool race_case(Race *race, const PlannedCase *planned) {
    double seconds = 0;
    Racers racers = check_entries(&race->settings, planned, &seconds);
    const int64_t runs =
        race->runs ? race->runs : (int64_t)fmax(FEWEST_FOR_INTERVAL, fmin(15, 60 / seconds));
    if (!time_racers(&racers, runs)) {
        die(STATUS_FAILED, "nothing was timed");
    }
    const Span records = span_of(racers.records, racers.count);
    if (fastest_record(records)) {
        if (!race->folder) {
            race->folder = choose_side_folder(NULL, RACE_PREFIX);
        }
        save_race(race->folder, records);
    }
    if (race->format == AS_TEXT) {
        printf("%s\n", planned->name);
        write_ranking(stdout, &console_style, records, NULL);
    }
    const Span solvers = span_of(racers.records, racers.count - !race->settings.commands.count);
    bool succeeded = fastest_record(solvers) != NULL;
    if (!succeeded) {
        say("%s: nothing finished; raise --budget", planned->name);
    }
    const Group ranking = rank_records(solvers);
    FOR_MEMBERS(record, ranking) {
        json_t *const row = describe_timing(record);
        json_put(row, "input", json_text(planned->name));
        json_push(race->rows, row);
        succeeded &= record->status != FAILED;
    }
    return succeeded;
}

static RaceSettings choose_settings(const Arguments *arguments, const Plan *plan) {
    const Names commands = option_values(arguments, "command");
    FOR_NAMES(command, commands) {
        (void)split_command("command", command); /* refuses it early */
    }
    if (commands.count && plan->cases[0].study != plan->cases[plan->count - 1].study) {
        die(STATUS_BAD_USAGE, "--command needs one --problem");
    }
    return (RaceSettings){commands, !commands.count || has_option(arguments, "variant"),
                          option_number(arguments, "budget", commands.count ? 5 : 2, 0.001, 1e6),
                          option_seed(arguments)};
}

/* A race's files are named by problem and size, so it takes only the first shape of each. */
static bool repeats_a_size(const Plan *plan, const PlannedCase *planned) {
    for (const PlannedCase *earlier = plan->cases; earlier < planned; earlier++) {
        if (earlier->study == planned->study && earlier->of.rows == planned->of.rows &&
            earlier->of.columns == planned->of.columns) {
            return true;
        }
    }
    return false;
}

static Status race(const Arguments *arguments) {
    Plan plan = make_plan(arguments, (Scope){true, true, true, .every_case = true});
    const bool has_shapes = strchr(option_text(arguments, "shape", ""), ',');
    if (has_shapes || !find_problem(plan.cases[0].study->name)) {
        die(STATUS_BAD_USAGE, "%s",
            has_shapes ? "race takes one --shape" : "readers race as part of signpath");
    }

    const char *const out = option_text(arguments, "out", NULL);
    Race state = {choose_settings(arguments, &plan),
                  option_integer(arguments, "runs", 0, 2, 100000), row_format(arguments),
                  .folder = out ? choose_side_folder(out, RACE_PREFIX) : NULL,
                  .rows = checked(json_array())};
    catch_interrupts();

    if (state.settings.commands.count) {
        (void)raise_stack_limit();
    }
    bool succeeded = true;
    FOR_CASES(planned, &plan) {
        if (find_problem(planned->study->name) && !repeats_a_size(&plan, planned)) {
            succeeded &= race_case(&state, planned);
        }
    }
    stop_if_interrupted();
    if (state.format == AS_TEXT && state.folder) {
        write_core_note(stdout, &console_style, &(Results){.raced_count = 1});
    }
    print_rows(state.format, state.rows, "input");
    if (state.folder) {
        say("hyperfine's files are in %s", state.folder);
    }

    return succeeded ? STATUS_OK : STATUS_FAILED;
}

const Command race_command = {
    .name = "race",
    .operands = "",
    .summary = "Time whole processes with hyperfine, reading and start-up included.\n"
               "Checks each answer first, and keeps the times, which 'report' charts.",
    .example = "--problem lab --command ./a.out --command 'python3 lab.py'",
    .options = {options},
    .main = race,
};
