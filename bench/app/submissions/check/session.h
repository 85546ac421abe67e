/* Testing someone's code on set after set of inputs, until one fails. Then that input is shrunk,
 * and shown in the one way that `try`, `judge` and `race` share. */
#pragma once

#include "bench/app/submissions/check/test_run.h"

typedef struct {
    const Exercise *exercise;
    const Launch *plain, *sanitized; /* the second may be NULL */
    uint64_t seed;

    int64_t passed;
    double seconds, slowest; /* own time in all, and of one input */

    void *failing;        /* the input, or NULL */
    const Launch *failed; /* on it */
    TestResult failure;
    bool needs_earlier_calls; /* so the input alone does not show it */
} TestSession;

static inline bool is_passing(const TestSession *session) {
    return session->failure.finding.verdict == ACCEPTED;
}

/* Takes over the inputs, and returns the result of the last process. After a failure, it tests
 * nothing. Only the result's numbers stay valid if all inputs pass. */
TestResult test_inputs(TestSession *session, const Launch *launch, void **inputs, size_t count);

/* How to go through a set. */
typedef struct {
    size_t in_one_process; /* a function's inputs; 0 for one */
    double seconds; /* inputs are skipped evenly to keep to about so many, unless this is 0 */
} Pace;

/* A count of 0 stands for all of a stage that is not random. */
void test_set(TestSession *session, const Launch *launch, Stage stage, int64_t side, int64_t count,
              Pace pace);

/* Shrinks the failing input, and asks the sanitizers for the cause and the line. */
void explain_failure(TestSession *session);
/* Saves the input, under a new name if `path` is NULL, and returns the finding with its evidence.
 */
Finding conclude_session(TestSession *session, const char *path);
/* The verdict, the input and both answers, on standard output. `name` may be NULL. */
void print_failure(const TestSession *session, const char *name, const Finding *finding);
void end_session(TestSession *session);

/* Under a name that no file has yet. Returns the path. */
const char *save_failing_input(const Exercise *exercise, const void *input);
