#include "bench/harness/commands/interleave.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/commands/pacing.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/comparison.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/sampling.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static int by_name(const void *a, const void *b) {
    return strverscmp(((const PlannedCase *)a)->name, ((const PlannedCase *)b)->name);
}

static void await_compare(void *unused, const TimedCase *timed, uint64_t turn) {
    (void)unused;
    await_turn((TurnPipes){.requests = real_output(), .permits = STDIN_FILENO},
               timed->planned->name, timed->rounds_done, turn);
}

/* Programs that `compare` runs have the same inputs, so all their answers are worth keeping. */
static void keep_all_answers(void *unused, TimedCase *timed, json_t *context) {
    (void)unused;
    json_put(json_object_get(context, "answers"), timed->planned->name,
             describe_answers(&timed->check, SIZE_MAX));
}

Observer take_turns(Plan *plan) {
    qsort(plan->cases, plan->count, sizeof *plan->cases, by_name);
    return (Observer){
        .before_slice = await_compare, .after_case = keep_all_answers, .case_by_case = true};
}

/* Releases differ in their defaults, and pairing needs the same samples from all. */
static Names command_line(const Arguments *arguments, const char *program, const char *file,
                          const char *filter) {
    Names words =
        COMMAND(arena_printf("%s%s", strchr(program, '/') ? "" : "./", program), "run", "--paced",
                "--benchmark_repetitions=15", "--benchmark_min_time=0.01", "--benchmark_out", file);
    FOR_EACH(given, arguments->given, arguments->given_count) {
        for (const Option *option = selection_options; option->name; option++) {
            if (same_text(option->name, given->name)) {
                names_add(&words, arena_printf("--%s=%s", given->name, given->value));
            }
        }
    }
    if (filter) {
        NAMES_ADD(&words, "--benchmark_filter", filter);
    }
    return words;
}

static const char *results_file(size_t index) {
    return scratch_path(arena_printf("%zu.json", index));
}

static pid_t start_paced(const Arguments *arguments, size_t index, const char *filter,
                         Paced *paced) {
    const char *const program = arguments->operands[index];
    (void)unlink(results_file(index));
    TurnPipes ends;
    *paced = open_pacing(&ends);
    const Names words = command_line(arguments, program, results_file(index), filter);
    const pid_t process =
        start_program(&words, (int[]){ends.permits, ends.requests, STDERR_FILENO}, NULL);
    if (process < 0) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", program, strerror(errno));
    }
    await_first_request(paced, ends);
    return process;
}

static Results finish_paced(pid_t process, size_t index, const char *program) {
    stop_if_interrupted();
    const int status = wait_for_program(process);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    stop_if_interrupted();
    /* A wrong variant fails a run, and still leaves a file that says so. */
    if ((code != STATUS_OK && code != STATUS_FAILED) || access(results_file(index), R_OK) != 0) {
        die(code == STATUS_BAD_USAGE ? STATUS_BAD_USAGE : STATUS_FAILED,
            "'%s' did not finish a gridbench run", program);
    }
    Results results = load_results(results_file(index));
    results.source = program;
    return results;
}

/* `filter` chooses the benchmarks, unless it is NULL. */
static void run_together(const Arguments *arguments, const char *filter, uint64_t *random,
                         Results *results) {
    const size_t count = arguments->operand_count;
    Paced *const programs = arena_calloc(count, sizeof *programs);
    pid_t *const processes = arena_calloc(count, sizeof *processes);
    for (size_t index = 0; index < count; index++) {
        processes[index] = start_paced(arguments, index, filter, &programs[index]);
    }
    grant_turns(programs, count, random);
    for (size_t index = 0; index < count; index++) {
        results[index] = finish_paced(processes[index], index, arguments->operands[index]);
    }
}

/* A pattern for the names of the undecided entries, and of their partners in every program, or
 * NULL. One entry that all programs have keeps each of them from finding nothing to run. */
static const char *undecided_filter(const Comparison *comparison) {
    Names names = {0};
    bool is_needed = false;
    FOR_LATER_RUNS(later, comparison) {
        const Change *any = NULL;
        bool is_served = false;
        FOR_EACH(change, later->changes, later->count) {
            if (change->wants_samples) {
                NAMES_ADD(&names, change->older->name, change->newer->name);
                is_needed = is_served = true;
            } else if (change->newer && !isnan(change->new_time)) {
                any = change;
            }
        }
        if (!is_served && !any) {
            return NULL;
        }
        NAMES_ADD(&names, is_served ? NULL : any->newer->name);
    }
    Names patterns = {0};
    FOR_NAMES(name, names) {
        names_add_once(&patterns, escaped(name, "\\^$.|?*+()[{", "\\%c"));
    }
    return is_needed ? arena_printf("^(%s)$", names_join(&patterns, "|")) : NULL;
}

typedef struct {
    const Arguments *arguments;
    Criteria criteria;
    Results *results;
    uint64_t random;
    const char *filter; /* of the entries that want samples */
} Interleaving;

static bool any_wants_samples(void *state, size_t look) {
    Interleaving *const programs = state;
    programs->criteria.pairing.look = look;
    const Comparison so_far =
        compare_runs(programs->results, programs->arguments->operand_count, programs->criteria);
    programs->filter = undecided_filter(&so_far);
    return programs->filter != NULL;
}

/* Samples stay paired only if all programs add theirs, so one that skipped an entry leaves it out.
 */
static void drop_unpaired(Results *more, size_t count) {
    FOR_EACH(run, more, count) {
        FOR_EACH(record, run->records, run->count) {
            FOR_EACH(other, more, record->status == TIMED ? count : 0) {
                const Record *const twin = find_named(all_records(other), record->name);
                record->status = twin && twin->status == SKIPPED ? SKIPPED : record->status;
            }
        }
    }
}

static bool time_programs_again(void *state) {
    Interleaving *const programs = state;
    const size_t count = programs->arguments->operand_count;
    Results *const more = arena_calloc(count, sizeof *more);
    run_together(programs->arguments, programs->filter, &programs->random, more);
    drop_unpaired(more, count);
    for (size_t run = 0; run < count; run++) {
        merge_samples(programs->results[run].records, programs->results[run].count,
                      all_records(&more[run]));
    }
    return true;
}

void interleave_programs(const Arguments *arguments, Criteria *criteria, Results *results) {
    Interleaving programs = {.arguments = arguments,
                             .criteria = *criteria,
                             .results = results,
                             .random = option_seed(arguments)};
    const double start = wall_seconds();
    run_together(arguments, NULL, &programs.random, results);
    const Sampling sampling = {
        .wants_samples = any_wants_samples, .add_samples = time_programs_again, .state = &programs};
    criteria->pairing.look = sample_until_decided(sampling, wall_seconds() - start);
    FOR_EACH(run, results, arguments->operand_count) {
        compare_within_cases(run->records, run->count);
    }
}
