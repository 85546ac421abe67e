#include "bench/app/entrants/verdict.h"

#include "bench/app/entrants/hyperfine.h"
#include "bench/app/job.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/system.h"
#include "bench/harness/base/text/units.h"

#include <inttypes.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CELLS_SHOWN = 1500 };

const char *stack_text(const Submission *submission) {
    return submission->stack_limit > 1e18 ? "none" : bytes_text(submission->stack_limit);
}

static void print_verdict(const Submission *submission, const Trial *trial) {
    if (trial->verdict == WRONG_ANSWER) {
        puts("wrong answer");
    } else if (trial->verdict == TIMED_OUT) {
        printf("time-out: still running after %g s (see --timeout and --max-size)\n",
               submission->timeout);
    } else if (trial->verdict == UNREADABLE) {
        puts("unreadable output: expected one integer and nothing else");
    } else if (WIFSIGNALED(trial->status)) {
        printf("crash: signal %d (%s), with a stack limit of %s\n", WTERMSIG(trial->status),
               strsignal(WTERMSIG(trial->status)), stack_text(submission));
    } else {
        printf("crash: exit status %d\n", WEXITSTATUS(trial->status));
    }
}

static char *unused_path(const char *problem) {
    char *path = phrase("%s-failing.in", problem);
    for (int32_t copy = 2; access(path, F_OK) == 0; copy++) {
        path = phrase("%s-failing-%d.in", problem, copy);
    }
    return path;
}

static void print_failure(const Submission *submission, const Instance *instance,
                          const Trial *trial, Solution solution, AnswerForm picture) {
    const bool is_small = instance_cells(instance) <= MOST_CELLS_SHOWN;
    clear_progress();
    print_verdict(submission, trial);
    if (is_small) {
        puts("\ninput:");
        write_instance(stdout, instance);
    } else {
        printf("\ninput: %dx%d, too large to show\n", instance->rows, instance->columns);
    }
    printf("\nexpected: %" PRId64 "\nprinted:  %s\n", solution.score,
           *trial->output ? trial->output : "(nothing)");
    if (*trial->errors) {
        printf("its standard error:\n%s\n", trial->errors);
    }
    if (is_small) {
        puts("\nthe best moves:");
        print_answer(instance, solution, picture);
    }
}

void show_failure(const Submission *submission, const Instance *instance, const Trial *trial,
                  AnswerForm picture, const char *save_path, json_t *json) {
    const Solution solution = solve_quietly(instance);
    char *const path = save_path ? phrase("%s", save_path) : unused_path(instance->problem->name);
    save_instance(path, instance);
    if (json) {
        json_put(json, "input", json_text(path));
        json_put(json, "expected", json_integer(solution.score));
        json_put(json, "printed", json_text(trial->output));
        json_put(json, "errors", json_text(trial->errors));
    } else {
        print_failure(submission, instance, trial, solution, picture);
        printf("\nthe input is saved in %s\n", path);
    }
}

enum { PROGRAMS = 3 };

static void show_timings(const TimedCommand *commands, const double *peak_memory,
                         const Instance *instance, json_t *json) {
    if (!json) {
        printf("\nwhole processes on a %dx%d input, by hyperfine, %zu runs each:\n", instance->rows,
               instance->columns, commands[0].timing.count);
        print_ranking(commands, PROGRAMS, peak_memory);
    }
    for (size_t index = 0; json && index < PROGRAMS; index++) {
        json_t *const timing = describe_command(&commands[index]);
        json_put_number(timing, "peak_memory_bytes", peak_memory[index]);
        json_push(json_object_get(json, "timings"), timing);
    }
}

void show_speed(const Submission *submission, const Instance *instance, json_t *json) {
    const char *const problem = instance->problem->name;
    bool threads_pay = false;
    char *const best = phrase("best (%s)", fastest_build(instance, NULL, &threads_pay)->name);
    Names variants = build_names(problem);
    const char *const names[PROGRAMS] = {"your program", variants.items[0], best};
    const char *const *const words[PROGRAMS] = {
        submission->command,
        (const char *[]){own_program(), "solve", problem, "--variant", variants.items[0],
                         "--reader", "scanf", NULL},
        (const char *[]){own_program(), "solve", problem, NULL}};

    const double limit = 10 + submission->timeout, start = wall_seconds();
    TimedCommand commands[PROGRAMS];
    double peak_memory[PROGRAMS];
    for (size_t index = 0; index < PROGRAMS; index++) {
        TimedCommand for_memory = make_fed_command("", submission->input_path, limit, true);
        command_extend(&for_memory, words[index]);
        const int64_t bytes = try_program(command_words(&for_memory), "/dev/null", 0, limit).answer;
        peak_memory[index] = bytes > 0 ? (double)bytes : NAN;
        command_free(&for_memory);
        commands[index] = make_fed_command(names[index], submission->input_path, limit, false);
        command_extend(&commands[index], words[index]);
    }
    if (json) {
        json_put(json, "timings", json_array());
    }
    const int64_t runs = (int64_t)fmax(2, fmin(15, 2.5 / (wall_seconds() - start)));
    if (time_commands(commands, PROGRAMS, runs, limit)) { /* the verdict stands without it */
        show_timings(commands, peak_memory, instance, json);
    }
    for (size_t index = 0; index < PROGRAMS; index++) {
        command_free(&commands[index]);
    }
    names_free(&variants);
}
