#include "bench/app/verifier.h"

#include "bench/app/catalogue.h"
#include "bench/app/submissions/check/session.h"
#include "bench/app/submissions/exercises/problem_exercise.h"
#include "bench/app/submissions/exercises/problem_shrink.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"

#include <math.h>
#include <stdio.h>

enum { MOST_CHECKED_THREADS = 3 };

/* A call that overruns the budget is merely slow, unless it was predicted to take less than this
 * share of it. Then it gets these seconds at least, in case the machine is busy. */
static const double suspect_share = 0.01, least_timeout = 2;

/* Returns how many thread counts it finished at. */
static int32_t try_build(Verifier *verifier, CrossCheck *answers, const Check *check,
                         const gb_variant *variant) {
    char *const build =
        arena_printf("%s/%s/%s", answers->study->name, variant->name, variant_isa(variant));
    const double predicted =
        predict(&verifier->forecast, (Runner){answers->study, variant, 1}, &check->of);
    const bool should_finish = !check->may_be_hard && predicted < suspect_share * verifier->budget;
    const double limit = should_finish ? fmax(verifier->budget, least_timeout) : verifier->budget;
    int32_t finished = 0;
    for (bool fits = !names_contain(&verifier->hung, build);
         fits && finished < (variant->threaded ? MOST_CHECKED_THREADS : 1); finished += fits) {
        const Runner runner = {answers->study, variant, finished + 1};
        fits = run_trial_afresh(&verifier->forecast, answers, runner, limit, false).fits;
        stop_if_interrupted();
        if (!fits && should_finish && !fault_of(answers, variant)) {
            blame(answers, variant, FAULT_HANG,
                  "timed out: it hangs, where a call should take %.2g s", predicted);
            names_add(&verifier->hung, build);
        }
    }
    return finished;
}

typedef struct {
    const gb_study *study;
    const gb_variant *variant;
    int32_t threads; /* at which it last failed */
} Suspect;

/* The most trusted variant answers first, so a small input is judged without any known answer. */
static bool fails_again(const void *input, void *state) {
    const Instance *const instance = input;
    Suspect *const suspect = state;
    const Check check = {.of = {instance->rows, .columns = instance->columns},
                         .input = (void *)instance};
    if (problem_check_size(instance->problem, instance->rows, instance->columns) ||
        !variant_takes(suspect->variant, &check.of)) {
        return false;
    }
    Pool pool = pool_of_one(suspect->study, (void **)&check.input);
    CrossCheck answers = cross_check_open(&pool, &check.of, 0.5);
    Verifier brief = {.budget = 0.5};
    const bool has_reference = try_build(&brief, &answers, &check, suspect->study->variants) > 0;
    const int32_t finished = try_build(&brief, &answers, &check, suspect->variant);
    const bool fails = fault_of(&answers, suspect->variant) || (has_reference && finished == 0);
    suspect->threads = fails && suspect->variant->threaded ? finished + 1 : suspect->threads;
    cross_check_close(&answers);
    pool_close(&pool);
    return fails;
}

/* Once for each variant: a small input on which it fails, and a command that shows it again. */
static void show_small_failure(Verifier *verifier, const gb_study *study, const gb_variant *variant,
                               const Instance *input) {
    const char *const name = arena_printf("%s/%s", study->name, variant->name);
    if (!find_problem(study->name) || names_contain(&verifier->shown, name)) {
        return;
    }
    names_add(&verifier->shown, name);
    Suspect suspect = {study, variant, 1};
    const Limits limits = own_limits(input->problem);
    Instance *const small =
        shrink_instance(input, &limits, (ShrinkGoal){fails_again, &suspect, wall_seconds() + 2});
    if (instance_cells(small) <= MOST_CELLS_SHOWN) {
        puts("It fails on this input:");
        write_instance(stdout, small);
    }
    const Exercise exercise = problem_exercise(limits, NULL, ANSWER_PICTURE);
    const char *const path = save_failing_input(&exercise, small);
    printf("To see that again, hold these two against each other:\n  gridbench solve %s %s --json "
           "--variant %s --isa %s --threads %d\n"
           "  gridbench solve %s %s --explain --variant %s\n",
           study->name, path, variant->name, variant_isa(variant), suspect.threads, study->name,
           path, study->variants->name);
    instance_destroy(small);
}

static void print_findings(Verifier *verifier, const CrossCheck *answers, const char *name,
                           const Names *skipped) {
    clear_progress();
    FOR_VARIANTS(variant, answers->study) {
        if (fault_of(answers, variant)) {
            printf("FAILED %s: %s (%s): %s\n", name, variant->name, variant_isa(variant),
                   fault_of(answers, variant)->reason);
            verifier->failures++;
            show_small_failure(verifier, answers->study, variant, answers->pool->inputs[0]);
        }
    }
    if (skipped->count) {
        printf("skipped on %s, over the budget: %s\n", name, names_join(skipped, ", "));
    }
}

void verify_input(Verifier *verifier, const gb_study *study, Check check) {
    show_progress("%s", check.name);
    Pool pool = pool_of_one(study, &check.input);
    CrossCheck answers = cross_check_open(&pool, &check.of, verifier->budget);
    answers.known = check.known;
    Names skipped = {0};
    size_t checks = 0;
    bool is_wanted = false;
    FOR_VARIANTS(variant, study) {
        const bool chosen = names_allow(&verifier->variants, variant->name);
        if (variant->unavailable || !variant_takes(variant, &check.of) ||
            !(chosen || (!check.known.holds && !reference_of(&answers)))) {
            continue;
        }
        const int32_t finished = try_build(verifier, &answers, &check, variant);
        const bool failed = fault_of(&answers, variant) != NULL;
        is_wanted |= chosen;
        checks += chosen ? (size_t)(finished + failed) : 0;
        if (finished < (variant->threaded ? MOST_CHECKED_THREADS : 1) && !failed) {
            names_add_once(&skipped, variant->name);
            verifier->skips++;
        }
    }
    print_findings(verifier, &answers, check.name, &skipped);
    if (checks == 0 && is_wanted) {
        printf("FAILED %s: no variant checked it; raise --budget\n", check.name);
        verifier->failures++;
    }
    verifier->cases += is_wanted;
    verifier->checks += checks;
    cross_check_close(&answers);
    pool_close(&pool);
}
