#include "bench/app/submissions/check/test_run.h"

#include "bench/app/submissions/sandbox/symptoms.h"
#include "bench/harness/base/files.h"

#include <errno.h>
#include <sys/wait.h>

enum { MOST_PRINTED = 1 << 16 };

static const Part *part_for_answer(int64_t answer) {
    Part *const part = arena_calloc(2, sizeof *part);
    *part = (Part){"answer", 1, sizeof answer, OUTPUT, SIGNED};
    memcpy(part + 1, &answer, sizeof answer);
    return part;
}

static Verdict read_printed(Capture output, int64_t expected) {
    char *end = NULL;
    errno = 0;
    const int64_t answer = strtoll(output.text, &end, 10);
    if (end == output.text || end + strspn(end, " \t\r\n\v\f") != output.text + output.length) {
        return UNREADABLE_OUTPUT;
    }
    return errno == 0 && answer == expected ? ACCEPTED : WRONG_ANSWER;
}

static TestResult judge_program(const Launch *launch, const char *input_path, int64_t expected) {
    const Process process = run_on_file(launch, input_path, NULL, MOST_PRINTED).process;
    TestResult result = {diagnose_ending(launch, &process), .process = process,
                         .seconds = process.cpu_seconds + process.seconds_asleep,
                         .printed = excerpt_of(process.output)};
    Finding *const finding = &result.finding;
    const Verdict printed = read_printed(process.output, expected);
    if (finding->verdict == ACCEPTED) {
        finding->verdict = printed;
    } else if (finding->verdict == CRASH && printed == ACCEPTED && WIFEXITED(process.status) &&
               !has_report(&process)) {
        finding->detail =
            arena_printf("exit status %d. Its answer was right, but judges refuse any status other "
                         "than 0. main() must be an int function that returns 0",
                         WEXITSTATUS(process.status));
    }
    if (printed != ACCEPTED && input_path && !process.read_input && !finding->detail &&
        (finding->verdict == WRONG_ANSWER || finding->verdict == UNREADABLE_OUTPUT)) {
        finding->detail =
            "it never read standard input. Remove any freopen() or fopen() of an input file";
    }
    result.passed = finding->verdict == ACCEPTED;
    return result;
}

TestResult run_command_for(const Launch *launch, int64_t expected) {
    return judge_program(launch, NULL, expected);
}

static bool is_garbage(const Part *part, size_t index) {
    const uint8_t *const bytes = (const uint8_t *)elements_of(part) + index * part->element_size;
    return part->role == OUTPUT && part->element_size > 1 && bytes[0] == GARBAGE &&
           memcmp(bytes, bytes + 1, part->element_size - 1) == 0;
}

/* Sets the verdict, unless the outputs are right. */
static void compare_outputs(const Outputs *expected, const Outputs *actual, TestResult *result) {
    if (actual->header.kind == CHANGED_INPUT) {
        result->finding = (Finding){
            WRITES_TO_INPUT,
            .detail = arena_printf("it changed %s, which is const. Copy that before you change it",
                                   actual->parts[0]->name)};
        return;
    }
    for (size_t index = 0; index < expected->header.part_count; index++) {
        const Part *const wanted = expected->parts[index];
        if (index >= actual->header.part_count ||
            memcmp(wanted, actual->parts[index], sizeof *wanted) != 0) {
            result->finding =
                (Finding){WRONG_ANSWER, .detail = "make() gave it other arrays than the reference. "
                                                  "Does a macro or a flag change the exercise?"};
            return;
        }
        const double relative = expected->header.relative, absolute = expected->header.absolute;
        result->element = first_difference(wanted, elements_of(wanted),
                                           elements_of(actual->parts[index]), relative, absolute);
        if (result->element < wanted->count) {
            result->finding.verdict = WRONG_ANSWER;
            result->expected = wanted;
            result->actual = actual->parts[index];
            if (is_garbage(result->actual, result->element)) {
                result->finding.detail =
                    "an output still holds the garbage that it started as. The function must set "
                    "every element, and cannot count on zeros";
            } else if (wanted->kind == FLOATING) {
                result->finding.detail =
                    arena_printf("it is off by more than %g of the value, and by more than %g. The "
                                 "exercise can allow more with gb_tolerance()",
                                 tolerance_for(wanted, relative), tolerance_for(wanted, absolute));
            }
            return;
        }
    }
}

/* Holds the run against the first `count` expected outputs. */
static TestResult judge_function(const Launch *launch, const Transcript *run,
                                 const Outputs *expected, size_t count) {
    TestResult result = {.process = run->process, .answers = run->answers};
    for (; result.passed < count && result.passed < run->count; result.passed++) {
        compare_outputs(&expected[result.passed], &run->answers[result.passed], &result);
        if (result.finding.verdict != ACCEPTED) {
            return result;
        }
        result.seconds =
            run->answers[result.passed].header.cpu_seconds + run->process.seconds_asleep;
        const Answer *const right = &expected[result.passed].header;
        result.other_seconds = right->cpu_seconds + 2 * right->making_seconds;
    }
    if (result.passed < count) {
        result.finding = diagnose_ending(launch, &run->process);
        if (result.finding.verdict == ACCEPTED) {
            result.finding = (Finding){UNREADABLE_OUTPUT,
                                       .detail = "it called exit(), where a function must return"};
        }
    }
    return result;
}

static Transcript solve_all(const Exercise *exercise, const void *const *inputs, size_t count) {
    Transcript right = {.answers = arena_calloc(count, sizeof(Outputs)), .count = count};
    const Part **const parts = arena_calloc(count, sizeof(Part *));
    for (size_t index = 0; index < count; index++) {
        parts[index] = part_for_answer(exercise->solve(inputs[index]));
        right.answers[index] = (Outputs){{ANSWERED, .part_count = 1}, &parts[index]};
    }
    right.process.output.length = count * (sizeof(Answer) + 2 * sizeof(Part));
    return right;
}

TestResult run_inputs(const Exercise *exercise, const Launch *launch, const void *const *inputs,
                      size_t count) {
    const char *const path = scratch_path("input");
    FILE *const stream = start_input(path);
    for (size_t index = 0; index < count; index++) {
        if (launch->is_function) {
            exercise->write_request(inputs[index], stream);
        } else {
            exercise->write_text(exercise, inputs[index], stream);
        }
    }
    const double request_bytes = (double)ftell(stream);
    finish_input(stream, path);
    if (!launch->is_function) {
        return judge_program(launch, path, exercise->solve(inputs[0]));
    }

    const Transcript right = exercise->solve ? solve_all(exercise, inputs, count)
                                             : run_on_file(exercise->reference, path, "expect", 0);
    size_t answered = 0;
    while (answered < right.count && right.answers[answered].header.kind == ANSWERED) {
        answered++;
    }
    if (answered < count) {
        /* Held against itself, it shows its own fault. */
        Outputs *const padded_answers = arena_calloc(count, sizeof(Outputs));
        for (size_t index = 0; index < answered; index++) {
            padded_answers[index] = right.answers[index];
        }
        TestResult failure = judge_function(exercise->reference, &right, padded_answers, count);
        failure.finding.in_reference = true;
        return failure;
    }
    const Transcript run =
        run_on_file(launch, path, "check", right.process.output.length + MOST_PRINTED);
    TestResult result = judge_function(launch, &run, right.answers, count);
    result.bytes = (request_bytes + (double)right.process.output.length) / (double)count;
    return result;
}
