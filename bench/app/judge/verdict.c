#include "bench/app/judge/verdict.h"

#include "bench/app/hyperfine.h"
#include "bench/app/job.h"
#include "bench/harness/base/clock.h"

#include <inttypes.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CELLS_SHOWN = 1500 };

static void print_verdict(const Submission *submission, const Trial *trial) {
    if (trial->verdict == WRONG_ANSWER) {
        puts("wrong answer");
    } else if (trial->verdict == TIMED_OUT) {
        printf("time-out: still running after %g s (see --timeout and --max-size)\n",
               submission->timeout);
    } else if (trial->verdict == UNREADABLE) {
        puts("unreadable output: expected one integer and nothing else");
    } else if (WIFSIGNALED(trial->status)) {
        printf("crash: signal %d (%s)\n", WTERMSIG(trial->status),
               strsignal(WTERMSIG(trial->status)));
    } else {
        printf("crash: exit status %d\n", WEXITSTATUS(trial->status));
    }
}

static char *unused_path(const char *problem) {
    char *path = format_text("%s-failing.in", problem);
    for (int32_t copy = 2; access(path, F_OK) == 0; copy++) {
        free(path);
        path = format_text("%s-failing-%d.in", problem, copy);
    }
    return path;
}

void show_failure(const Submission *submission, const Instance *instance, const Trial *trial,
                  AnswerForm picture, const char *save_path) {
    const Solution solution = solve_quietly(instance);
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
    char *const path =
        save_path ? format_text("%s", save_path) : unused_path(instance->problem->name);
    save_instance(path, instance);
    printf("\nthe input is saved in %s\n", path);
    free(path);
}

/* Every contender starts through the same step, so its cost cancels. */
static TimedCommand fed(const Submission *submission, const char *name, const char *mode,
                        const char *const *command) {
    TimedCommand timed = make_command(
        name, (const char *[]){own_program(), "feed", mode, "--", submission->input_path, NULL});
    command_extend(&timed, command);
    return timed;
}

void show_speed(const Submission *submission, const Instance *instance) {
    enum { PROGRAMS = 3 };
    const char *const problem = instance->problem->name;
    bool threads_pay = false;
    char *const best = format_text("best (%s)", fastest_build(instance, NULL, &threads_pay)->name);
    const char *const names[PROGRAMS] = {"your program", "naive", best};
    const char *const *const words[PROGRAMS] = {
        submission->command,
        (const char *[]){own_program(), "solve", problem, "--variant", "naive", "--reader", "scanf",
                         NULL},
        (const char *[]){own_program(), "solve", problem, NULL}};

    TimedCommand commands[PROGRAMS];
    double peak_memory[PROGRAMS];
    const double start = wall_seconds();
    for (size_t index = 0; index < PROGRAMS; index++) {
        TimedCommand scales = fed(submission, "", "--weigh=true", words[index]);
        const Trial weighed =
            try_program(command_words(&scales), "/dev/null", 0, 10 + submission->timeout);
        peak_memory[index] = weighed.answer > 0 ? (double)weighed.answer : NAN;
        command_free(&scales);
        commands[index] = fed(submission, names[index], "--weigh=false", words[index]);
    }
    const int64_t runs = (int64_t)fmax(3, fmin(30, 2.5 / (wall_seconds() - start)));
    printf("\nwhole processes on a %dx%d input, by hyperfine, %" PRId64 " runs each:\n",
           instance->rows, instance->columns, runs);
    (void)run_hyperfine(commands, PROGRAMS, runs, NULL,
                        peak_memory); /* the verdict stands without it */
    end_children();
    for (size_t index = 0; index < PROGRAMS; index++) {
        command_free(&commands[index]);
    }
    free(best);
}
