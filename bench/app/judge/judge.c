#include "bench/app/commands.h"
#include "bench/app/job.h"
#include "bench/app/judge/shrink.h"
#include "bench/app/judge/verdict.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"

#include <errno.h>

static const Option options[] = {
    {"max-size", "N|RxC", "use no larger grid"},
    {"max-value", "V", "use no value of larger magnitude"},
    {"timeout", "SECONDS", "for one input (default: 5)"},
    {"cases", "N", "how many inputs to generate (default: 600)"},
    {"seed", "K", "for those inputs (default: 1)"},
    {"save", "FILE", "for a failing input (default: PROBLEM-failing.in, or a new name)"},
    {"color", "WHEN", "auto, always or never"},
    {0},
};

static const double shrinking_seconds = 4;

typedef struct {
    Submission submission;
    Limits limits;
    int64_t passed;
    Instance *failing;
    Trial failure; /* on `failing` */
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
        show_progress("%lld passed; trying %dx%d", (long long)session->passed, instance->rows,
                      instance->columns);
        session->failure = try_on(&session->submission, instance);
        if (session->failure.verdict != ACCEPTED) {
            session->failing = instance;
            return;
        }
        session->passed++;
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

static bool fails_alike(const Instance *instance, void *state) {
    Session *const session = state;
    show_progress("found a failure; shrinking it, now at %dx%d", instance->rows, instance->columns);
    const Trial trial = try_on(&session->submission, instance);
    const bool alike = trial.verdict == session->failure.verdict;
    session->failure = alike ? trial : session->failure;
    return alike;
}

static Limits choose_limits(const Arguments *arguments) {
    const gb_case most = parse_size(option_text(arguments, "max-size", "1000000"), true);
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

    test_known_cases(&session);
    for (int64_t index = 0; index < count && !session.failing; index++) {
        test_case(&session, draw_input(&session.limits, index, count, &random));
    }
    Instance *const largest =
        session.failing ? NULL : checked(largest_input(&session.limits, &random));
    if (largest) {
        session.failure = try_on(&session.submission, largest);
        session.failing = session.failure.verdict == ACCEPTED ? NULL : largest;
    }

    if (session.failing) {
        const double wait = session.failure.verdict == TIMED_OUT ? session.submission.timeout : 0;
        session.failing =
            shrink(session.failing, &session.limits,
                   (Failure){fails_alike, &session, wall_seconds() + shrinking_seconds - wait});
        show_failure(&session.submission, session.failing, &session.failure, picture, save_path);
    } else {
        clear_progress();
        printf("accepted: the right answer on all %lld inputs\n", (long long)session.passed + 1);
        show_speed(&session.submission, largest);
    }
    const Status status = session.failing ? STATUS_FAILED
                          : interrupted() ? STATUS_INTERRUPTED
                                          : STATUS_OK;
    instance_destroy(session.failing ? session.failing : largest);
    free(session.submission.input_path);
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
