#include "bench/app/commands.h"
#include "bench/app/job.h"
#include "bench/app/judge/shrink.h"
#include "bench/app/judge/verdict.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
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
    Defendant defendant;
    Limits limits;
    int64_t passed;
    Instance *failing;
    Trial failure; /* on `failing` */
} Court;

static Trial try_on(const Defendant *defendant, const Instance *instance) {
    FILE *const stream = fopen(defendant->input_path, "we");
    if (stream) {
        write_instance(stream, instance);
    }
    if (!stream || (ferror(stream) | fclose(stream))) {
        die(STATUS_FAILED, "cannot write '%s': %s", defendant->input_path, strerror(errno));
    }
    return try_program(defendant->command, defendant->input_path, solve_quietly(instance).score,
                       defendant->timeout);
}

/* Takes over the instance, which may be NULL. */
static void hear_case(Court *court, Instance *instance) {
    if (instance && within_limits(&court->limits, instance)) {
        show_progress("%lld passed; trying %dx%d", (long long)court->passed, instance->rows,
                      instance->columns);
        court->failure = try_on(&court->defendant, instance);
        if (court->failure.verdict != ACCEPTED) {
            court->failing = instance;
            return;
        }
        court->passed++;
    }
    instance_destroy(instance);
}

static int shortest_first(const void *a, const void *b) {
    const size_t left = ((const EmbeddedFile *)a)->length,
                 right = ((const EmbeddedFile *)b)->length;
    return (left > right) - (left < right);
}

static void hear_known_cases(Court *court) {
    const ParseOptions parsing = {court->limits.problem, .reader = fastest_reader()};
    EmbeddedFile *files = zeroed(1, sizeof *files);
    size_t count = 0;
    for (const EmbeddedFile *file = known_cases; file->path; file++) {
        if (is_known_input(file, parsing.problem)) {
            APPEND(files, count, *file);
        }
    }
    qsort(files, count, sizeof *files, shortest_first);
    for (size_t index = 0; index < count && !court->failing; index++) {
        Diagnosis diagnosis;
        hear_case(court,
                  parse_instance(files[index].bytes, files[index].length, &parsing, &diagnosis));
    }
    free(files);
}

static bool fails_alike(const Instance *instance, void *state) {
    Court *const court = state;
    show_progress("found a failure; shrinking it, now at %dx%d", instance->rows, instance->columns);
    const Trial trial = try_on(&court->defendant, instance);
    const bool alike = trial.verdict == court->failure.verdict;
    court->failure = alike ? trial : court->failure;
    return alike;
}

static Limits choose_limits(const Arguments *arguments) {
    const gb_case most = parse_size(option_text(arguments, "max-size", "1000000"), true);
    return narrow_limits(require_problem(arguments->operands[0]), most.rows, most.columns,
                         option_integer(arguments, "max-value", VALUE_LIMIT, 0, INT64_MAX));
}

static Status judge(const Arguments *arguments) {
    Court court = {{(const char *const *)arguments->operands + 1,
                    .timeout = option_number(arguments, "timeout", 5, 0.001, 86400)},
                   .limits = choose_limits(arguments)};
    const int64_t count = option_integer(arguments, "cases", 600, 1, 100000000);
    const AnswerForm picture = choose_picture(arguments);
    const char *const save_path = option_text(arguments, "save", NULL);
    uint64_t random = option_seed(arguments);
    if (save_path) {
        require_writable(save_path);
    }
    court.defendant.input_path = scratch_path("input.txt");
    catch_interrupts();

    hear_known_cases(&court);
    for (int64_t index = 0; index < count && !court.failing; index++) {
        hear_case(&court, draw_input(&court.limits, index, count, &random));
    }
    Instance *const largest = court.failing ? NULL : checked(largest_input(&court.limits, &random));
    if (largest) {
        court.failure = try_on(&court.defendant, largest);
        court.failing = court.failure.verdict == ACCEPTED ? NULL : largest;
    }

    if (court.failing) {
        const double wait = court.failure.verdict == TIMED_OUT ? court.defendant.timeout : 0;
        court.failing =
            shrink(court.failing, &court.limits,
                   (Failure){fails_alike, &court, wall_seconds() + shrinking_seconds - wait});
        show_failure(&court.defendant, court.failing, &court.failure, picture, save_path);
    } else {
        clear_progress();
        printf("accepted: the right answer on all %lld inputs\n", (long long)court.passed + 1);
        show_speed(&court.defendant, largest);
    }
    const Status status = court.failing   ? STATUS_FAILED
                          : interrupted() ? STATUS_INTERRUPTED
                                          : STATUS_OK;
    instance_destroy(court.failing ? court.failing : largest);
    free(court.defendant.input_path);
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
