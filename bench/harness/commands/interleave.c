#include "bench/harness/commands/interleave.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/comparison.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/sampling.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static int by_name(const void *a, const void *b) {
    return strverscmp(((const PlannedCase *)a)->name, ((const PlannedCase *)b)->name);
}

static void await_turn(void *unused, const TimedCase *timed, uint64_t turn) {
    (void)unused;
    char permit = 0;
    if (dprintf(real_output(), "%s\t%020zu\t%020" PRIu64 "\n", timed->planned->name,
                timed->rounds_done, turn) < 0 ||
        read(STDIN_FILENO, &permit, 1) != 1) {
        (void)raise(SIGINT); /* `compare` has gone */
    }
}

Observer take_turns(Plan *plan) {
    qsort(plan->cases, plan->count, sizeof *plan->cases, by_name);
    return (Observer){await_turn, .case_by_case = true};
}

typedef struct {
    pid_t process;
    FILE *requests;
    int permits;
    char *line; /* the case's name; NULL once the program has ended */
    const char *turn;
    char *file;
} Child;

static void read_request(Child *child) {
    size_t capacity = 0;
    free(child->line);
    child->line = NULL;
    char *tab = NULL;
    while (!tab && getline(&child->line, &capacity, child->requests) > 0) {
        tab = strchr(child->line, '\t'); /* anything else is a study's own printing */
    }
    if (tab) {
        *tab = '\0';
        child->turn = tab + 1;
    } else {
        free(child->line);
        child->line = NULL;
    }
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

static Child start_child(const Arguments *arguments, size_t index, const char *filter) {
    Child child = {.file = scratch_path(arena_printf("%zu.json", index))};
    (void)unlink(child.file);
    int requests[2], permits[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(permits, O_CLOEXEC) != 0) {
        die(STATUS_FAILED, "cannot make a pipe: %s", strerror(errno));
    }
    Names words = command_line(arguments, arguments->operands[index], child.file, filter);
    child.process = start_program(&words, (int[]){permits[0], requests[1], STDERR_FILENO}, NULL);
    if (child.process < 0) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", arguments->operands[index], strerror(errno));
    }
    (void)close(permits[0]);
    (void)close(requests[1]);
    child.permits = permits[1];
    child.requests = checked(fdopen(requests[0], "r"));
    read_request(&child);
    return child;
}

/* Lots decide the order of the programs' samples of one entry. */
static Child *next_child(Child *children, size_t count, uint64_t *random) {
    Child *next = NULL;
    uint64_t ties = 0;
    FOR_EACH(child, children, count) {
        if (child->line) {
            int order = next ? strverscmp(child->line, next->line) : -1;
            order = order ? order : strcmp(child->turn, next->turn);
            ties = order < 0 ? 1 : ties + (order == 0);
            next = order <= 0 && gb_random(random) % ties == 0 ? child : next;
        }
    }
    return next;
}

static Results finish_child(Child *child, const char *program) {
    (void)close(child->permits);
    while (child->line) {
        read_request(child);
    }
    (void)fclose(child->requests);
    const int status = wait_for_program(child->process);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    stop_if_interrupted();
    /* A wrong variant fails a run, and still leaves a file that says so. */
    if ((code != STATUS_OK && code != STATUS_FAILED) || access(child->file, R_OK) != 0) {
        die(code == STATUS_BAD_USAGE ? STATUS_BAD_USAGE : STATUS_FAILED,
            "'%s' did not finish a gridbench run", program);
    }
    Results results = load_results(child->file);
    results.source = program;
    return results;
}

/* `filter` chooses the benchmarks, unless it is NULL. */
static void run_together(const Arguments *arguments, const char *filter, uint64_t *random,
                         Results *results) {
    const size_t count = arguments->operand_count;
    (void)signal(SIGPIPE, SIG_IGN);
    Child *const children = arena_calloc(count, sizeof *children);
    for (size_t index = 0; index < count; index++) {
        children[index] = start_child(arguments, index, filter);
    }

    for (Child *child; (child = next_child(children, count, random));) {
        stop_if_interrupted();
        show_progress("%s, round %ld", child->line, strtol(child->turn, NULL, 10) + 1);
        if (write(child->permits, "\n", 1) != 1) {
            break;
        }
        read_request(child);
    }
    for (size_t index = 0; index < count; index++) {
        results[index] = finish_child(&children[index], arguments->operands[index]);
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
