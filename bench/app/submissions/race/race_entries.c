#include "bench/app/submissions/race/race_entries.h"

#include "bench/app/job.h"
#include "bench/app/submissions/check/check.h"
#include "bench/app/submissions/exercises/problem_exercise.h"
#include "bench/harness/base/system.h"

#include <omp.h>

/* gridbench's own `solve`. Without `variant` it chooses one itself. */
static void add_own(Racers *racers, const RaceSettings *race, const Instance *instance,
                    const char *variant, bool with_scanf) {
    const char *const problem = instance->problem->name;
    const bool is_fed = race->commands.count > 0;
    bool threads_pay = true;
    const Build *const fastest = fastest_build(instance, NULL, &threads_pay);
    const Build *const build = variant ? find_build(problem, variant, NULL) : fastest;
    if (!build || !variant_accepts(build->variant, instance)) {
        return;
    }
    const char *const name = arena_printf("%s%s",
                                          variant  ? variant
                                          : is_fed ? "gridbench"
                                                   : "default",
                                          with_scanf ? " with scanf" : "");
    Names command = COMMAND(own_program(), "solve", problem, is_fed ? NULL : race_input_path());
    if (is_fed) {
        command = fed_command(racers, NULL, command);
    }
    NAMES_ADD(&command, variant ? "--variant" : NULL, variant,
              with_scanf ? "--reader=scanf" : NULL);
    Record *const record = add_racer(racers, name, command);
    const int32_t threads = default_threads(build->variant, threads_pay, omp_get_max_threads());
    const char *const chosen =
        arena_printf(variant ? "%s" : "%s, which picks %s", name, build->name);
    record->process.description =
        arena_printf(threads > 1 ? "%s, on %d threads" : "%s", chosen, threads);
    record->process.solver = build->name;
}

/* A user's program first takes the known and the edge cases, up to the size of the race. */
static void add_users(Racers *racers, const RaceSettings *race) {
    FOR_NAMES(text, race->commands) {
        const Names words = split_command("command", text);
        /* Through `feed`, a missing program only fails. */
        const Launch command = {fed(NULL, (Names){0}, "-", words), .timeout = racers->limit};
        TestSession session = {racers->exercise, &command, .seed = race->seed};
        check_command(&session, 0, 0);
        Record *const record = add_racer(racers, text, fed_command(racers, NULL, words));
        if (session.failing) {
            const Instance *const failing = session.failing;
            reject_racer(record, session.failure.finding.verdict);
            say("%s FAILED: %s on a %dx%d input, which 'judge' can show", text, record->reason,
                failing->rows, failing->columns);
        }
        end_session(&session);
    }
}

Racers check_entries(const RaceSettings *race, const PlannedCase *planned, double *seconds) {
    const gb_study *const study = planned->study;
    Exercise *const exercise = arena_calloc(1, sizeof *exercise);
    *exercise = problem_exercise(contest_limits(study->data, planned->of.rows, planned->of.columns),
                                 NULL, ANSWER_PICTURE);
    Racers racers = {exercise, planned->of, .limit = race->budget};
    Instance *const instance = checked(study->generate(&planned->of, race->seed, study->data));
    add_users(&racers, race);
    for (size_t index = 0; race->with_variants && index < planned->entry_count; index++) {
        const char *const variant = planned->entries[index].runner.variant->name;
        if (same_text(variant, study->variants[0].name)) {
            add_own(&racers, race, instance, variant, true);
        }
        add_own(&racers, race, instance, variant, false);
    }
    add_own(&racers, race, instance, NULL, false);

    set_race_input(&racers, instance);
    const int64_t answer = solve_quietly(instance).score;
    for (size_t index = 0; index < racers.count; index++) {
        Record *const record = &racers.records[index];
        if (record->status != TIMED) {
            continue;
        }
        show_progress("checking %s", record->name);
        const TestResult result =
            run_command_for(&(Launch){racers.commands[index], .timeout = race->budget}, answer);
        const bool overran =
            result.finding.verdict == TIME_OUT ||
            (result.finding.verdict == CRASH && result.seconds >= 0.9 * race->budget);
        if (result.finding.verdict == ACCEPTED) {
            *seconds += result.process.seconds;
        } else if (overran && index >= race->commands.count) {
            leave_out_racer(record); /* a variant of ours */
        } else {
            reject_racer(record, overran ? TIME_OUT : result.finding.verdict);
            say("%s FAILED: %s", record->name, record->reason);
        }
    }
    if (race->commands.count == 0) {
        add_racer(&racers, EMPTY_PROGRAM, COMMAND("true"));
    }
    instance_destroy(instance);
    return racers;
}

static void add_yardsticks(Racers *racers, const Confinement *confinement, const void *instance) {
    const char *const problem = racers->exercise->name, *const first =
                                                            build_names(problem).items[0];
    add_racer(racers, first,
              fed_command(racers, confinement,
                          COMMAND(own_program(), "solve", problem, "--variant", first, "--reader",
                                  "scanf")));
    add_racer(racers,
              arena_printf("best (%s)", fastest_build(instance, NULL, &(bool){false})->name),
              fed_command(racers, confinement, COMMAND(own_program(), "solve", problem)));
}

int64_t race_beside_yardsticks(Racers *racers, const Confinement *confinement, const void *instance,
                               int64_t fewest_rounds) {
    add_yardsticks(racers, confinement, instance);
    set_race_input(racers, instance);
    const int64_t rounds = max64(measure_peak_memory(racers), fewest_rounds);
    return time_racers(racers, rounds) ? rounds : 0;
}
