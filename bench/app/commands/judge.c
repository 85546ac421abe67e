#include "bench/app/commands/commands.h"
#include "bench/app/entrants/shrink.h"
#include "bench/app/entrants/verdict.h"
#include "bench/app/job.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

static const Option options[] = {
    {"max-size", "N|RxC", "use no larger grid"},
    {"max-value", "V", "use no value of larger magnitude"},
    {"timeout", "SECONDS", "for one input (default: 5)"},
    {"cases", "N", "how many inputs to generate (default: 600, or what fits 30 seconds)"},
    {"json", NULL, "print the verdict as JSON"},
    {"seed", "K", "for those inputs (default: 1)"},
    {"save", "FILE", "for a failing input (default: PROBLEM-failing.in, or a new name)"},
    {"color", "WHEN", "auto, always or never"},
    {0},
};

static const double shrinking_seconds = 4, usual_seconds = 30;

typedef struct {
    Submission submission;
    Limits limits;
    int64_t passed;
    Instance *failing;
    double slowest, total; /* seconds, of the trials so far */
    double seconds_left;   /* a guess */
    Trial failure;         /* on `failing` */
} Session;

static Trial try_on(const Submission *submission, const Instance *instance) {
    FILE *const stream = fopen(submission->input_path, "we");
    if (stream) {
        write_instance(stream, instance);
    }
    if (!stream || (ferror(stream) | fclose(stream))) {
        die(STATUS_FAILED, "cannot write '%s': %s", submission->input_path, strerror(errno));
    }
    return try_program(submission->command, submission->input_path, solve_quietly(instance).score,
                       submission->timeout);
}

/* Takes over the instance, which may be NULL. */
static void test_case(Session *session, Instance *instance) {
    if (instance && within_limits(&session->limits, instance)) {
        show_progress(session->seconds_left > 0 ? "%lld passed; trying %dx%d; about %s left"
                                                : "%lld passed; trying %dx%d",
                      (long long)session->passed, instance->rows, instance->columns,
                      duration_text(session->seconds_left));
        session->failure = try_on(&session->submission, instance);
        if (session->failure.verdict != ACCEPTED) {
            session->failing = instance;
            return;
        }
        session->passed++;
        session->slowest = fmax(session->slowest, session->failure.seconds);
        session->total += session->failure.seconds;
    }
    instance_destroy(instance);
}

static int shortest_first(const void *a, const void *b) {
    const size_t left = ((const EmbeddedFile *)a)->length,
                 right = ((const EmbeddedFile *)b)->length;
    return (left > right) - (left < right);
}

static void test_known_cases(Session *session) {
    const ParseOptions parsing = {session->limits.problem, .reader = fastest_reader()};
    EmbeddedFile *files = zeroed(1, sizeof *files);
    size_t count = 0;
    for (const EmbeddedFile *file = known_cases; file->path; file++) {
        if (is_known_input(file, parsing.problem)) {
            APPEND(files, count, *file);
        }
    }
    qsort(files, count, sizeof *files, shortest_first);
    for (size_t index = 0; index < count && !session->failing; index++) {
        Diagnosis diagnosis;
        test_case(session,
                  parse_instance(files[index].bytes, files[index].length, &parsing, &diagnosis));
    }
    free(files);
}

/* With `may_thin`, skips random inputs evenly, as far as a slow program needs. The edge cases and
 * the largest inputs are always kept. */
static void test_generated(Session *session, int64_t count, bool may_thin, uint64_t *random,
                           double start) {
    enum { LARGE_RUNS = 14 }; /* the full-size inputs, and the timing at the end */
    const RandomInputs middle = random_inputs(&session->limits, count);
    double middle_start = 0, allowed = INFINITY;
    for (int64_t index = 0; index < count && !session->failing; index++) {
        Instance *const instance = draw_input(&session->limits, index, count, random);
        const double now = wall_seconds(),
                     ending = (double)min64(LARGE_RUNS, count - index + 3) * session->slowest;
        const double share =
            (double)(index - middle.first) / (double)max64(1, middle.end - middle.first);
        const double needed = (double)max64(0, middle.end - index) * session->total /
                              (double)max64(1, session->passed);
        if (index == middle.first) {
            middle_start = now;
            allowed = may_thin ? fmax(3, usual_seconds - 3 - (now - start) - ending) : INFINITY;
        }
        session->seconds_left = fmin(needed, allowed * fmax(0, 1 - share)) + ending;
        if (index == middle.first && session->seconds_left > 10 && !isatty(STDERR_FILENO)) {
            say("about %s left", duration_text(session->seconds_left));
        }
        if (index > middle.first && index < middle.end && now - middle_start > allowed * share) {
            instance_destroy(instance);
        } else {
            test_case(session, instance);
        }
    }
}

static bool fails_alike(const Instance *instance, void *state) {
    Session *const session = state;
    show_progress("found a failure; shrinking it, now at %dx%d", instance->rows, instance->columns);
    const Trial trial = try_on(&session->submission, instance);
    const bool alike = trial.verdict == session->failure.verdict;
    session->failure = alike ? trial : session->failure;
    return alike;
}

static Limits choose_limits(const Arguments *arguments) {
    const gb_case most =
        parse_size("max-size", option_text(arguments, "max-size", "1000000"), true);
    return narrow_limits(require_problem(arguments->operands[0]), most.rows, most.columns,
                         option_integer(arguments, "max-value", VALUE_LIMIT, 0, INT64_MAX));
}

static Status judge(const Arguments *arguments) {
    Session session = {{(const char *const *)arguments->operands + 1,
                        .timeout = option_number(arguments, "timeout", 5, 0.001, 86400)},
                       .limits = choose_limits(arguments)};
    const int64_t count = option_integer(arguments, "cases", 600, 1, 100000000);
    const AnswerForm picture = choose_picture(arguments);
    const char *const save_path = option_text(arguments, "save", NULL);
    uint64_t random = option_seed(arguments);
    if (save_path) {
        require_writable(save_path);
    }
    catch_interrupts();
    session.submission.input_path = scratch_path("input.txt");

    session.submission.stack_limit = raise_stack_limit();
    const double start = wall_seconds();
    test_known_cases(&session);
    test_generated(&session, count, !has_option(arguments, "cases"), &random, start);
    Instance *const largest =
        session.failing ? NULL : checked(largest_input(&session.limits, &random));
    if (largest) {
        session.failure = try_on(&session.submission, largest);
        session.failing = session.failure.verdict == ACCEPTED ? NULL : largest;
    }

    session.passed += !session.failing;
    json_t *const json =
        option_switch(arguments, "json")
            ? checked(json_pack("{ss sI sf}", "verdict", verdict_name(session.failure.verdict),
                                "passed", (json_int_t)session.passed, "stack_limit_bytes",
                                session.submission.stack_limit))
            : NULL;
    if (session.failing) {
        const double wait = session.failure.verdict == TIMED_OUT ? session.submission.timeout : 0;
        session.failing =
            shrink(session.failing, &session.limits,
                   (Failure){fails_alike, &session, wall_seconds() + shrinking_seconds - wait});
        show_failure(&session.submission, session.failing, &session.failure, picture, save_path,
                     json);
    } else {
        clear_progress();
        if (!json) {
            printf("accepted: the right answer on all %lld inputs, with a stack limit of %s\n",
                   (long long)session.passed, stack_text(&session.submission));
        }
        show_speed(&session.submission, largest, json);
    }
    if (json) {
        print_json(json, JSON_INDENT(1));
    }
    const Status status = session.failing ? STATUS_FAILED
                          : interrupted() ? STATUS_INTERRUPTED
                                          : STATUS_OK;
    instance_destroy(session.failing ? session.failing : largest);
    return status;
}

const Command judge_command = {
    .name = "judge",
    .operands = "PROBLEM -- COMMAND...",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary = "Test your own program, which reads the judge's format on standard input.\n"
               "Shows a small input on which it fails, or else times it beside the variants.",
    .example = "lab --timeout 10 -- python3 solution.py",
    .options = {options},
    .main = judge,
};
