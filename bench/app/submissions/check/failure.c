/* A session's failing input: shrinking it, finding its cause, saving it and showing it. */
#include "bench/app/submissions/check/session.h"

#include "bench/app/submissions/sandbox/symptoms.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const TestSession *session;
    Launch launch;
} Suspect;

static bool fails_alike(const void *input, void *state) {
    const Suspect *const suspect = state;
    const Finding *const original = &suspect->session->failure.finding;
    const size_t mark = arena_mark();
    show_progress("found a failure; making its input smaller");
    const Finding finding = run_input(suspect->session->exercise, &suspect->launch, input).finding;
    arena_rewind(mark);
    return finding.verdict == original->verdict && finding.in_reference == original->in_reference;
}

/* A failure that comes and goes keeps its first input. */
static void shrink_failure(TestSession *session) {
    const double shrinking_seconds = 4;
    const Exercise *const exercise = session->exercise;
    const bool hangs = session->failure.finding.verdict == TIME_OUT;
    Suspect suspect = {session, *session->failed};
    if (hangs) {
        suspect.launch.timeout = fmin(suspect.launch.timeout, fmax(0.25, 10 * session->slowest));
    }
    const double deadline =
        wall_seconds() + shrinking_seconds - (hangs ? suspect.launch.timeout : 0);
    void *const small =
        exercise->shrink(exercise, session->failing, (ShrinkGoal){fails_alike, &suspect, deadline});
    const TestResult again = hangs ? session->failure : run_input(exercise, session->failed, small);
    if (again.finding.verdict != session->failure.finding.verdict) {
        exercise->destroy(small);
        return;
    }
    exercise->destroy(session->failing);
    session->failing = small;
    session->failure = again;
}

/* The sanitized build may name the cause and the line of a failure that the plain one showed. */
static void ask_sanitizers(TestSession *session) {
    Finding *const finding = &session->failure.finding;
    const bool hangs = finding->verdict == TIME_OUT;
    Launch sanitized = *session->sanitized;
    sanitized.timeout = hangs ? fmax(0.5, fmin(5, 20 * session->slowest)) : sanitized.timeout;
    /* A reference that is at fault cannot give the outputs to hold its other build against. */
    Exercise exercise = *session->exercise;
    exercise.reference = finding->in_reference ? &sanitized : exercise.reference;
    const TestResult second = run_input(&exercise, &sanitized, session->failing);
    const Verdict verdict = second.finding.verdict;
    if (verdict == ACCEPTED || !has_report(&second.process)) {
        return;
    }
    finding->file = second.finding.file;
    finding->line = second.finding.line;
    if (verdict != TIME_OUT && !(verdict == CRASH && finding->verdict == UNSUPPORTED_INSTRUCTION)) {
        finding->verdict = verdict;
        finding->detail = second.finding.detail;
        session->failure.process = second.process;
    }
}

/* A changed register may first show as a crash or a wrong answer in the code around the call. */
static bool blame_registers(TestSession *session) {
    Coverage coverage = {.traced = session->coverage.traced};
    const TestResult traced =
        trace_inputs(&coverage, session->exercise, (const void *[]){session->failing}, 1);
    if (traced.finding.verdict != ACCEPTED) {
        session->failure = traced;
        session->failed = coverage.traced;
        session->needs_earlier_calls = false;
    }
    return traced.finding.verdict != ACCEPTED;
}

/* An aligned array also has room after its end, so a step outside it proves nothing here. */
static void blame_alignment(TestSession *session) {
    const Exercise *const exercise = session->exercise;
    Finding *const finding = &session->failure.finding;
    const char *const errors = session->failure.process.errors.text;
    const bool has_stopped = finding->verdict == CRASH || strstr(errors, "misaligned address") ||
                             strstr(errors, "Sanitizer: SEGV");
    if (!exercise->aligned || !(has_stopped || finding->verdict == WRONG_ANSWER) ||
        finding->in_reference) {
        return;
    }
    const void *const aligned = arena_adopt(exercise->aligned(session->failing), exercise->destroy);
    if (run_input(exercise, session->failed, aligned).finding.verdict == ACCEPTED &&
        run_input(exercise, session->failed, session->failing).finding.verdict != ACCEPTED) {
        finding->verdict = has_stopped ? CRASH : WRONG_ANSWER;
        finding->detail =
            "it fails only where an array is misaligned, which means that it does not start at a "
            "multiple of a vector's bytes. "
            "Use unaligned loads and stores, or let the exercise promise more with gb_align()";
    }
}

void explain_failure(TestSession *session) {
    const Verdict verdict = session->failure.finding.verdict;
    if (!session->failing || verdict == COMPILE_ERROR) {
        return;
    }
    const bool is_in_registers = verdict != TIME_OUT && blame_registers(session);
    if (!session->needs_earlier_calls) {
        shrink_failure(session);
    }
    if (!session->needs_earlier_calls && !is_in_registers) {
        if (session->sanitized && !session->failed->is_sanitized) {
            ask_sanitizers(session);
        }
        blame_alignment(session);
    }
    clear_progress();
}

static void save_input(const Exercise *exercise, const void *input, const char *path) {
    Output output = output_open(path);
    exercise->write_text(exercise, input, output.stream);
    output_commit(&output);
}

/* Several files may be checked at once, so the name is taken before it is written. A folder that
 * cannot be written costs only the file. */
const char *save_failing_input(const Exercise *exercise, const void *input) {
    for (int32_t copy = 1;; copy++) {
        const char *const path =
            arena_printf(copy > 1 ? "%s-failing-%d.in" : "%s-failing.in", exercise->name, copy);
        const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) {
            say("cannot save the failing input as '%s': %s", path, strerror(errno));
            return NULL;
        }
        if (file >= 0) {
            (void)close(file);
            save_input(exercise, input, path);
            return path;
        }
    }
}

static const char *actual_text(const TestResult *failure) {
    return failure->printed  ? failure->printed
           : failure->actual ? element_text(failure->actual, failure->element)
                             : "";
}

static const char *expected_text(const TestSession *session) {
    const TestResult *const failure = &session->failure;
    if (session->exercise->solve) {
        return arena_printf("%lld", (long long)session->exercise->solve(session->failing));
    }
    return failure->actual ? element_text(failure->expected, failure->element) : NULL;
}

/* "counts[3]", or NULL where there is only one answer. */
static const char *element_name(const TestSession *session) {
    const TestResult *const failure = &session->failure;
    return failure->actual && !session->exercise->solve
               ? arena_printf("%s[%zu]", failure->actual->name, failure->element)
               : NULL;
}

Finding conclude_session(TestSession *session, const char *path) {
    Finding finding = session->failure.finding;
    if (finding.verdict == COMPILE_ERROR) { /* it could not be loaded, whatever the input */
        end_session(session);
    }
    if (!session->failing) {
        return finding;
    }
    if (session->failed && session->failed->threads) {
        finding.detail = arena_printf("%s%sThis was with OMP_NUM_THREADS=%d",
                                      finding.detail ? finding.detail : "",
                                      finding.detail ? ". " : "", session->failed->threads);
    }
    if (path) {
        save_input(session->exercise, session->failing, path);
    }
    const char *const expected = expected_text(session);
    json_t *const evidence = finding.evidence = arena_json(json_object());
    json_put(evidence, "input",
             json_text(path ? path : save_failing_input(session->exercise, session->failing)));
    if (element_name(session)) {
        json_put(evidence, "element", json_text(element_name(session)));
    }
    if (expected) {
        json_t *const number = json_loads(expected, JSON_DECODE_ANY, NULL); /* JSON has no NaN */
        json_put(evidence, "expected", number ? number : json_text(expected));
    }
    json_put(evidence, "printed", json_text(actual_text(&session->failure)));
    json_put(evidence, "errors", json_text(gist_of_errors(&session->failure.process)));
    return finding;
}

void print_failure(const TestSession *session, const char *name, const Finding *finding) {
    const Exercise *const exercise = session->exercise;
    const TestResult *const failure = &session->failure;
    clear_progress();
    printf("%s\n\n", finding_sentence(name, finding));
    if (!session->failing) {
        return;
    }
    exercise->show(exercise, session->failing, failure->element);
    putchar('\n');
    if (element_name(session)) {
        printf("the first output that differs: %s\n", element_name(session));
    }
    if (expected_text(session) && (*actual_text(failure) || finding->verdict != KEEPS_STATE)) {
        printf("expected: %s\n%s %s\n", expected_text(session),
               session->plain->is_function ? "returned:" : "printed: ",
               *actual_text(failure) ? actual_text(failure) : "(nothing)");
    }
    if (*text_in(finding->evidence, "errors")) {
        printf("its standard error:\n%s\n", text_in(finding->evidence, "errors"));
    }
    if (exercise->show_solution) {
        exercise->show_solution(exercise, session->failing);
    }
    if (*text_in(finding->evidence, "input")) {
        printf("\nThe input is saved in %s\n", text_in(finding->evidence, "input"));
    }
}
