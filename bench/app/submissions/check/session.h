/* Testing someone's code on set after set of inputs, until one fails. Then that input is shrunk,
 * and shown in the one way that `try`, `judge` and `race` share. */
#pragma once

#include "bench/app/submissions/check/coverage.h"

typedef struct {
    const Exercise *exercise;
    const Launch *plain, *sanitized; /* the second may be NULL */
    uint64_t seed;
    Coverage coverage; /* optional */

    int64_t passed;
    double seconds, slowest; /* own time in all, and of one input */
    Names missed;            /* the kinds of input that it was too slow to be given in full */
    double leaked_bytes;     /* by a typical call */

    void *failing;        /* the input, or NULL */
    const Launch *failed; /* on it */
    TestResult failure;
    bool needs_earlier_calls; /* so the input alone does not show it */
} TestSession;

static inline bool is_passing(const TestSession *session) {
    return session->failure.finding.verdict == ACCEPTED;
}

/* Takes over the inputs, and returns the result of the last process. After a failure, it tests
 * nothing. Only the result's numbers stay valid if all inputs pass. It stops early once the code
 * has had so many seconds, unless that is 0. */
TestResult test_inputs(TestSession *session, const Launch *launch, void **inputs, size_t count,
                       double seconds);

/* How much of a stage to go through. */
typedef struct {
    int64_t count;  /* inputs, spread evenly; 0 for all of a stage that is not random */
    double seconds; /* of the code's own time; 0 for no limit */
    const Constants *constants;
} Quota;

/* False if the seconds ran out first. */
bool test_set(TestSession *session, const Launch *launch, Stage stage, int64_t side, Quota quota);

/* Forgets a failure that says nothing against the code. */
void forgive_failure(TestSession *session);

/* Shrinks the failing input, and asks the sanitizers for the cause and the line. */
void explain_failure(TestSession *session);
/* Saves the input, under a new name if `path` is NULL, and returns the finding with its evidence.
 */
Finding conclude_session(TestSession *session, const char *path);
/* The verdict, the input and both answers, on standard output. `name` may be NULL. */
void print_failure(const TestSession *session, const char *name, const Finding *finding);
void end_session(TestSession *session);

/* Under a name that no file has yet. Returns the path, or NULL after a message. */
const char *save_failing_input(const Exercise *exercise, const void *input);
