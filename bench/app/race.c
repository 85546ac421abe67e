#include "bench/app/commands.h"
#include "bench/app/hyperfine.h"
#include "bench/app/job.h"
#include "bench/app/trial.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/selection.h"

#include <unistd.h>

static const Option options[] = {
    {"problem", "P,...", "only these problems"},
    {"variant", "A,B,...", "only these variants, beside the default"},
    {"size", "S,...", "each N or RxC (default: the contest's largest)"},
    {"shape", "S", "the kind of input"},
    {"seed", "K", "for the input (default: 1)"},
    {"runs", "N", "of each command (default: 15)"},
    {"budget", "SECONDS", "skip a variant that needs longer for one run (default: 2)"},
    {"out", "DIR", "for hyperfine's JSON (default: a new folder in the latest run)"},
    {0},
};

typedef struct {
    Names variants;
    int64_t runs;
    double budget;
    char *folder, *input;
} Race;

/* The starters of one comparison. */
typedef struct {
    const Race *race;
    const Problem *problem;
    TimedCommand *commands;
    size_t count;
    int64_t answer;
    bool all_agree;
} Comparison;

/* Runs it once first: the first answer is the one that all must give. */
static void enter(Comparison *comparison, const char *name, const char *const *choices) {
    TimedCommand command =
        make_command(name, (const char *[]){own_program(), "solve", comparison->problem->name,
                                            comparison->race->input, NULL});
    command_extend(&command, choices);
    const Trial trial = try_program(command_words(&command), "/dev/null", comparison->answer,
                                    comparison->race->budget);
    if (trial.verdict == ACCEPTED || (trial.verdict == WRONG_ANSWER && comparison->count == 0)) {
        comparison->answer = trial.answer;
        APPEND(comparison->commands, comparison->count, command);
        return;
    }
    if (trial.verdict == TIMED_OUT) {
        printf("  skipped %s: over the budget\n", name);
    } else {
        say("%s FAILED: %s", name, trial.verdict == WRONG_ANSWER ? "wrong answer" : trial.errors);
        comparison->all_agree = false;
    }
    command_free(&command);
}

static void enter_variants(Comparison *comparison, const Instance *instance) {
    const Names *const wanted = &comparison->race->variants;
    Names variants = build_names(comparison->problem->name);
    for (size_t index = 0; index < variants.count; index++) {
        const char *const name = variants.items[index];
        if ((wanted->count && !names_contain(wanted, name)) ||
            !variant_accepts(find_build(comparison->problem->name, name, NULL)->variant,
                             instance)) {
            continue;
        }
        if (index == 0) {
            char *const label = format_text("%s with scanf", name);
            enter(comparison, label,
                  (const char *[]){"--variant", name, "--reader", "scanf", NULL});
            free(label);
        }
        enter(comparison, name, (const char *[]){"--variant", name, NULL});
    }
    names_free(&variants);
    enter(comparison, "default", (const char *[]){NULL});
}

static bool race_case(const Race *race, const PlannedCase *planned, uint64_t seed) {
    const gb_study *const study = planned->study;
    Comparison comparison = {race, find_problem(study->name), .all_agree = true};
    Instance *const instance = checked(study->generate(&planned->of, seed, study->data));
    save_instance(race->input, instance);
    printf("%s\n", planned->name);
    enter_variants(&comparison, instance);
    instance_destroy(instance);
    if (comparison.count == 0) {
        say("%s: no variant finished; raise --budget", planned->name);
        return false;
    }
    APPEND(comparison.commands, comparison.count,
           make_command("true (an empty program)", (const char *[]){"true", NULL}));
    char *const path = format_text("%s/%s-%s.json", race->folder, study->name,
                                   size_text(planned->of.rows, planned->of.columns).text);
    if (!run_hyperfine(comparison.commands, comparison.count, race->runs, path, NULL)) {
        (void)rmdir(race->folder); /* if it is still empty */
        die(interrupted() ? STATUS_INTERRUPTED : STATUS_FAILED, "the race is off");
    }
    for (size_t index = 0; index < comparison.count; index++) {
        command_free(&comparison.commands[index]);
    }
    free(comparison.commands);
    free(path);
    return comparison.all_agree;
}

static char *choose_folder(const char *given) {
    if (!given) {
        return make_unique_folder(access(LATEST_RUN, W_OK) == 0 ? LATEST_RUN : RESULTS_FOLDER,
                                  RACE_PREFIX);
    }
    make_folders(given);
    char *const probe = format_text("%s/race.json", given);
    require_writable(probe);
    free(probe);
    return format_text("%s", given);
}

static Status race(const Arguments *arguments) {
    Plan plan = choose_cases(arguments);
    if (plan.shapes.count > 1 || (plan.count && !find_problem(plan.cases[0].study->name))) {
        die(STATUS_BAD_USAGE, "%s",
            plan.shapes.count > 1 ? "race takes one --shape" : "readers race as part of signpath");
    }
    Race settings = {option_list(arguments, "variant"),
                     option_integer(arguments, "runs", 15, 2, 100000),
                     .budget = option_number(arguments, "budget", 2, 0.001, 1e6)};
    Names known = build_names(
        plan.cases[0].study == plan.cases[plan.count - 1].study ? plan.cases[0].study->name : NULL);
    for (size_t index = 0; index < settings.variants.count; index++) {
        require_known("variant", settings.variants.items[index], &known);
    }
    const uint64_t seed = option_seed(arguments);
    settings.folder = choose_folder(option_text(arguments, "out", NULL));
    catch_interrupts();
    settings.input = scratch_path("input.txt");
    bool all_agree = true;
    for (const PlannedCase *planned = plan.cases; planned < plan.cases + plan.count; planned++) {
        const bool is_first = planned == plan.cases || planned[-1].study != planned->study;
        if (find_problem(planned->study->name) &&
            (is_first || option_text(arguments, "size", NULL))) {
            all_agree &= race_case(&settings, planned, seed);
        }
    }
    say("hyperfine's files are in %s", settings.folder);
    free(settings.folder);
    free(settings.input);
    names_free(&settings.variants);
    names_free(&known);
    plan_free(&plan);
    return all_agree ? STATUS_OK : STATUS_FAILED;
}

const Command race_command = {
    .name = "race",
    .operands = "",
    .summary = "Time whole processes with hyperfine, reading and start-up included.\n"
               "Keeps its JSON, which 'report' charts.",
    .example = "--problem signpath --size 500,1000",
    .options = {options},
    .main = race,
};
