#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/app/entrants/entries.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/selection.h"
#include "bench/harness/results/formats.h"

static const Option options[] = {
    {"problem", "P,...", "only these problems"},
    {"command", "CMD", "a program of yours, which reads standard input; repeatable"},
    {"variant", "A,B,...", "only these variants, beside the default"},
    {"size", "S,...", "each N or RxC (default: the contest's largest)"},
    {"shape", "S", "the kind of input"},
    {"seed", "K", "for the input (default: 1)"},
    {"runs", "N", "of each command (default: 15, or as few as 6 if they are slow)"},
    {"budget", "SECONDS", "for one run (default: 2, or 5 with --command)"},
    {"format", "FORMAT", "console, json or csv"},
    {"out", "DIR", "for hyperfine's JSON (default: a new folder in the latest run)"},
    {0},
};

typedef enum { CONSOLE, JSON, CSV } Format;

typedef struct {
    RaceSettings settings;
    int64_t runs; /* 0 to fit a minute */
    Format format;
    char *folder; /* made once there is something to keep */
    json_t *rows;
} Race;

static void keep_timings(Race *race, const PlannedCase *planned, const Entries *entries) {
    Timings timings = {0};
    for (size_t index = 0; index < entries->count; index++) {
        if (entries->commands[index].verdict == ACCEPTED) {
            APPEND(timings.items, timings.count, entries->commands[index].timing);
        }
    }
    if (timings.count) {
        race->folder = race->folder ? race->folder : choose_side_folder(NULL, RACE_PREFIX);
        char *const path = phrase("%s/%s-%s.json", race->folder, planned->study->name,
                                  size_text(planned->of.rows, planned->of.columns));
        write_timings(path, &timings);
    }
    free(timings.items);
}

/* False if anything failed. */
static bool race_case(Race *race, const PlannedCase *planned) {
    Entries entries = check_entries(&race->settings, planned);
    const size_t solvers = entries.count;
    if (race->settings.commands.count == 0) {
        APPEND(entries.commands, entries.count,
               make_command("true (an empty program)", (const char *[]){"true", NULL}));
    }
    const int64_t runs = race->runs
                             ? race->runs
                             : (int64_t)fmax(FEWEST_FOR_INTERVAL, fmin(15, 60 / entries.seconds));
    if (!time_commands(entries.commands, entries.count, runs, race->settings.budget)) {
        die(STATUS_FAILED, "nothing was timed");
    }
    keep_timings(race, planned, &entries);
    if (race->format == CONSOLE) {
        printf("%s\n", planned->name);
        print_ranking(entries.commands, entries.count, NULL);
    }
    const TimedCommand **const ranking = rank_commands(entries.commands, solvers);
    bool succeeded = solvers && ranking[0]->verdict == ACCEPTED;
    if (!succeeded) {
        say("%s: nothing finished; raise --budget", planned->name);
    }
    for (size_t place = 0; place < solvers; place++) {
        json_t *const row = describe_command(ranking[place]);
        json_put(row, "input", json_text(planned->name));
        json_push(race->rows, row);
        succeeded &= ranking[place]->verdict == ACCEPTED || ranking[place]->verdict == OVER_BUDGET;
    }
    free((void *)ranking);
    for (size_t index = 0; index < entries.count; index++) {
        command_free(&entries.commands[index]);
    }
    free(entries.commands);
    return succeeded;
}

static void print_csv(const json_t *rows) {
    Names columns = {0};
    names_split(&columns, "name,verdict,seconds,seconds_low,seconds_high,input");
    write_csv_rows(stdout, &columns, rows);
    names_free(&columns);
}

static RaceSettings choose_settings(const Arguments *arguments, const Plan *plan) {
    const bool has_one_problem = plan->cases[0].study == plan->cases[plan->count - 1].study;
    Names known = build_names(has_one_problem ? plan->cases[0].study->name : NULL);
    RaceSettings settings = {option_names(arguments, "variant", &known),
                             .seed = option_seed(arguments)};
    for (size_t index = 0; index < arguments->given_count; index++) {
        if (same_text(arguments->given[index].name, "command")) {
            Names words = split_command(arguments->given[index].value); /* refuses it early */
            names_free(&words);
            names_add(&settings.commands, arguments->given[index].value);
        }
    }
    if (settings.commands.count && !(has_one_problem && has_option(arguments, "problem"))) {
        die(STATUS_BAD_USAGE, "--command needs one --problem");
    }
    settings.budget =
        option_number(arguments, "budget", settings.commands.count ? 5 : 2, 0.001, 1e6);
    names_free(&known);
    return settings;
}

static Status race(const Arguments *arguments) {
    Plan plan = choose_cases(arguments);
    const bool has_shapes = strchr(option_text(arguments, "shape", ""), ',');
    if (has_shapes || !find_problem(plan.cases[0].study->name)) {
        die(STATUS_BAD_USAGE, "%s",
            has_shapes ? "race takes one --shape" : "readers race as part of signpath");
    }
    keep_headline_cases(&plan, arguments);
    const char *const out = option_text(arguments, "out", NULL);
    Race state = {
        choose_settings(arguments, &plan), option_integer(arguments, "runs", 0, 2, 100000),
        (Format)option_choice(arguments, "format", "console,json,csv"),
        .folder = out ? choose_side_folder(out, RACE_PREFIX) : NULL, .rows = checked(json_array())};
    catch_interrupts();
    state.settings.input = scratch_path("input.txt");
    if (state.settings.commands.count) {
        (void)raise_stack_limit();
    }
    bool succeeded = true;
    for (const PlannedCase *planned = plan.cases; planned < plan.cases + plan.count; planned++) {
        succeeded &= !find_problem(planned->study->name) || race_case(&state, planned);
    }
    stop_if_interrupted();
    if (state.format == JSON) {
        write_json_value(stdout, state.rows, JSON_INDENT(1));
    } else if (state.format == CSV) {
        print_csv(state.rows);
    }
    if (state.folder) {
        say("hyperfine's files are in %s", state.folder);
    }
    json_decref(state.rows);
    names_free(&state.settings.variants);
    names_free(&state.settings.commands);
    plan_free(&plan);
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
