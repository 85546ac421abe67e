#include "bench/app/submissions/check/test_run.h"

#include "bench/app/submissions/check/tolerance.h"
#include "bench/app/submissions/sandbox/symptoms.h"
#include "bench/harness/base/files.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/wait.h>

enum { MOST_PRINTED = 1 << 16 };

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
    const Process process = run_program(launch, input_path, MOST_PRINTED);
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
    result.spent = result.seconds;
    return result;
}

TestResult run_command_for(const Launch *launch, int64_t expected) {
    return judge_program(launch, NULL, expected);
}

static bool is_garbage(const Part *part, size_t element, uint64_t kind) {
    Part one = *part;
    long double garbage[1] = {0};
    one.count = 1;
    fill_with_garbage(&one, garbage, kind % GARBAGE_KINDS);
    return part->role == OUTPUT &&
           memcmp(garbage, (const char *)elements_of(part) + element * part->element_size,
                  part->element_size) == 0;
}

static void blame_element(const Comparison *comparison, TestResult *result) {
    const Part *const found = comparison->actual->parts[comparison->part];
    const char **const detail = &result->finding.detail;
    result->finding = (Finding){.verdict = WRONG_ANSWER};
    result->expected = comparison->expected->parts[comparison->part];
    result->actual = found;
    result->element = comparison->element;
    if (found->element_size > 1 &&
        is_garbage(found, comparison->element, comparison->actual->header.garbage)) {
        *detail = "an output still holds the garbage that it started as. The function must set "
                  "every element, and cannot count on zeros";
    } else if (found->role == OUTPUT &&
               !isfinite(element_at(found, elements_of(found), comparison->element))) {
        *detail = "an output is not a finite number. Outputs start as garbage, which may be NaN or "
                  "infinity, so even multiplying an old value by 0 is a mistake";
    } else if (found->kind == FLOATING) {
        *detail = arena_printf(isnan(comparison->expected->header.relative)
                                   ? "it is off by more than the %.3g that rounding explains on "
                                     "this input. If an approximation is "
                                     "meant to pass, the exercise can allow it with gb_tolerance()"
                                   : "it is off by more than the %.3g that gb_tolerance() allows",
                               comparison->allowed);
    }
}

/* What is wrong with the outputs apart from their values, or NULL. */
static const char *difference_in_form(const Outputs *expected, const Outputs *actual) {
    const char *const other_arrays = "make() gave it other arrays than the reference. Does a macro "
                                     "or a flag change the exercise?";
    if (expected->header.kind != actual->header.kind ||
        expected->header.part_count != actual->header.part_count) {
        return other_arrays;
    }
    for (size_t index = 0; index < expected->header.part_count; index++) {
        const Part *const wanted = expected->parts[index];
        Part found = *actual->parts[index];
        if (found.count != wanted->count &&
            expected->header.array_bytes == actual->header.array_bytes) {
            return arena_printf("it gave %s a length of %zu, where the reference gives %zu",
                                wanted->name, (size_t)found.count, (size_t)wanted->count);
        }
        if (memcmp(wanted, &found, sizeof found) != 0) {
            return other_arrays;
        }
    }
    return NULL;
}

/* Sets how many of these answers pass, and the finding of the next. */
static void compare_answers(const Exercise *exercise, const void *const *inputs,
                            const Outputs *expected, size_t count, TestResult *result) {
    Comparison *const doubts = arena_calloc(count, sizeof *doubts);
    size_t doubt_count = 0;
    for (; result->passed < count; result->passed++) {
        Comparison comparison = {.input = inputs[result->passed],
                                 .expected = &expected[result->passed],
                                 .actual = &result->answers[result->passed]};
        const char *const difference = difference_in_form(comparison.expected, comparison.actual);
        if (difference) {
            result->finding = (Finding){WRONG_ANSWER, .detail = difference};
            break;
        }
        if (is_within_tolerance(&comparison)) {
            continue;
        }
        if (!may_be_rounding(&comparison)) {
            blame_element(&comparison, result);
            break;
        }
        doubts[doubt_count++] = comparison;
    }
    const Comparison *const wrong = first_beyond_rounding(exercise, doubts, doubt_count);
    if (wrong) {
        result->passed = (size_t)(wrong->expected - expected);
        blame_element(wrong, result);
    }
}

/* Why a driver gave fewer answers than it was asked for, though it had time. */
static Finding diagnose_stop(const Launch *launch, const Transcript *run) {
    const Finding finding = run->complaint.verdict != ACCEPTED
                                ? run->complaint
                                : diagnose_ending(launch, &run->process);
    return finding.verdict != ACCEPTED
               ? finding
               : (Finding){UNREADABLE_OUTPUT,
                           .detail = "it called exit(), where a function must return"};
}

static void count_time(TestResult *result) {
    FOR_EACH(answer, result->answers, result->passed) {
        const Answer *const header = &answer->header;
        result->seconds = header->seconds;
        result->spent += header->making_seconds + header->preparing_seconds + header->seconds +
                         header->finishing_seconds;
    }
}

/* The function goes first, so that the reference need not answer what a slow one never reaches. */
static TestResult judge_function(const Exercise *exercise, const Launch *launch,
                                 const void *const *inputs, Order order) {
    const char *const path = write_requests(exercise, "input", inputs, order.count);
    const Transcript run = run_function(launch, path, order);
    const bool has_stopped = run.count < order.count && !run.ran_out_of_time;
    order.mode = EXPECTING;
    order.count = MIN(order.count, run.count + has_stopped);
    const Transcript right = exercise->expect(exercise, inputs, path, order);
    if (right.count < order.count && !right.ran_out_of_time) {
        TestResult failure = {diagnose_stop(exercise->reference, &right), .passed = right.count,
                              .process = right.process};
        failure.finding.in_reference = true;
        return failure;
    }
    TestResult result = {.process = run.process, .answers = run.answers};
    compare_answers(exercise, inputs, right.answers, MIN(run.count, right.count), &result);
    if (result.finding.verdict == ACCEPTED && has_stopped) {
        result.passed = run.count;
        result.finding = diagnose_stop(launch, &run);
    }
    result.ran_out_of_time = run.ran_out_of_time || right.ran_out_of_time;
    count_time(&result);
    return result;
}

TestResult run_inputs(const Exercise *exercise, const Launch *launch, const void *const *inputs,
                      size_t count, Allowance allowance) {
    if (launch->is_function) {
        return judge_function(exercise, launch, inputs, (Order){CHECKING, count, allowance});
    }
    const char *const path = scratch_path("input");
    FILE *const stream = start_input(path);
    exercise->write_text(exercise, inputs[0], stream);
    finish_input(stream, path);
    return judge_program(launch, path, exercise->solve(inputs[0]));
}
