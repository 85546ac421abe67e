#include "bench/app/entrants/entries.h"

#include "bench/app/job.h"
#include "bench/harness/base/system.h"

#include <omp.h>

enum { INPUTS_FOR_USERS = 3 };

Names split_command(const char *text) {
    Names words = {0};
    char *const word = zeroed(strlen(text) + 1, 1);
    char quote = 0;
    for (const char *at = text; *(at += strspn(at, " \t\n"));) {
        size_t length = 0;
        for (; *at && (quote || !strchr(" \t\n", *at)); at++) {
            if (quote ? *at == quote : *at == '\'' || *at == '"') {
                quote = (char)(quote ? 0 : *at);
                continue;
            }
            at += *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
            word[length++] = *at;
        }
        names_add(&words, phrase("%.*s", (int)(length), word));
    }
    free(word);
    if (quote || words.count == 0) {
        die(STATUS_BAD_USAGE, "--command: '%s' %s", text,
            quote ? "has a quote that is not closed" : "is empty");
    }
    return words;
}

/* gridbench's own `solve`. Without `variant` it chooses one itself. */
static void add_own(Entries *entries, const RaceSettings *race, const Instance *instance,
                    const char *variant, bool with_scanf) {
    const char *const problem = instance->problem->name;
    bool threads_pay = true;
    const Build *const fastest = fastest_build(instance, NULL, &threads_pay);
    const Build *const build = variant ? find_build(problem, variant, NULL) : fastest;
    if (!build || !variant_accepts(build->variant, instance)) {
        return;
    }
    char *const name = phrase("%s%s",
                              variant                ? variant
                              : race->commands.count ? "gridbench"
                                                     : "default",
                              with_scanf ? " with scanf" : "");
    TimedCommand command = race->commands.count
                               ? make_fed_command(name, race->input, race->budget, false)
                               : make_command(name, (const char *[]){NULL});
    command_extend(&command, (const char *[]){own_program(), "solve", problem,
                                              race->commands.count ? NULL : race->input, NULL});
    command_extend(&command, (const char *[]){variant ? "--variant" : NULL, variant,
                                              with_scanf ? "--reader=scanf" : NULL, NULL});
    const int32_t threads = default_threads(build->variant, threads_pay, omp_get_max_threads());
    char *const chosen = phrase(variant ? "%s" : "%s, which picks %s", name, build->name);
    command.timing.description = phrase(threads > 1 ? "%s, on %d threads" : "%s", chosen, threads);
    command.timing.variant = phrase("%s", build->name);
    APPEND(entries->commands, entries->count, command);
}

static Entries list_entries(const RaceSettings *race, const Instance *instance) {
    Entries entries = {0};
    for (size_t index = 0; index < race->commands.count; index++) {
        TimedCommand command =
            make_fed_command(race->commands.items[index], race->input, race->budget, false);
        Names words = split_command(race->commands.items[index]);
        command_extend(&command, (const char *const *)words.items);
        APPEND(entries.commands, entries.count, command);
        names_free(&words);
    }
    Names variants = build_names(instance->problem->name);
    for (size_t index = 0; index < variants.count; index++) {
        const bool is_wanted = race->variants.count
                                   ? names_contain(&race->variants, variants.items[index])
                                   : !race->commands.count;
        if (is_wanted && index == 0) {
            add_own(&entries, race, instance, variants.items[index], true);
        }
        if (is_wanted) {
            add_own(&entries, race, instance, variants.items[index], false);
        }
    }
    names_free(&variants);
    add_own(&entries, race, instance, NULL, false);
    return entries;
}

/* A variant of ours that needs longer than the budget is only left out. */
static void check_on_input(Entries *entries, const RaceSettings *race, int64_t answer,
                           bool is_timed_input) {
    entries->seconds = 0;
    for (size_t index = 0; index < (is_timed_input ? entries->count : race->commands.count);
         index++) {
        TimedCommand *const command = &entries->commands[index];
        if (command->verdict != ACCEPTED) {
            continue;
        }
        show_progress("checking %s", command->timing.name);
        const Trial trial = try_program(command_words(command), "/dev/null", answer, race->budget);
        command->verdict =
            trial.verdict == CRASHED && trial.seconds >= race->budget ? TIMED_OUT : trial.verdict;
        entries->seconds += trial.verdict == ACCEPTED ? trial.seconds : 0;
        if (command->verdict == TIMED_OUT && index >= race->commands.count) {
            command->verdict = OVER_BUDGET;
        } else if (command->verdict != ACCEPTED) {
            say("%s FAILED: %s%s%s", command->timing.name, verdict_name(command->verdict),
                *trial.errors ? ": " : "", trial.errors);
        }
    }
}

Entries check_entries(const RaceSettings *race, const PlannedCase *planned) {
    const gb_study *const study = planned->study;
    Entries entries = {0};
    for (uint64_t offset = race->commands.count ? INPUTS_FOR_USERS : 1; offset-- > 0;) {
        Instance *const instance =
            checked(study->generate(&planned->of, race->seed + offset, study->data));
        save_instance(race->input, instance);
        entries = entries.count ? entries : list_entries(race, instance);
        check_on_input(&entries, race, solve_quietly(instance).score, offset == 0);
        instance_destroy(instance);
    }
    return entries;
}
