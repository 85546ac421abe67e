#include "bench/app/submissions/check/remembering.h"

enum { FIRST_CALL = 1, CALLS = 4, WITNESSES = 4 };

/* One call on another input, and then the same input again and again. NULL unless all pass. */
static const Outputs *repeat(const Exercise *exercise, const Launch *launch, const void *other,
                             const void *input) {
    const TestResult result = run_inputs(
        exercise, launch, (const void *[CALLS]){other, input, input, input}, CALLS, (Allowance){0});
    return result.passed == CALLS ? result.answers : NULL;
}

bool is_faster_when_repeated(const TestSession *session, const void *timed, double timeout) {
    const Exercise *const exercise = session->exercise;
    const gb_case smallest = exercise->case_at(exercise, 0);
    void *const other = exercise->generate(exercise, &smallest, session->seed);
    Launch plain = *session->plain;
    plain.timeout = timeout;
    const size_t mark = arena_mark();
    const Outputs *const calls = repeat(exercise, &plain, other, timed);
    const bool is_faster =
        calls && calls[FIRST_CALL].header.seconds > 1.4 * calls[CALLS - 1].header.seconds;
    arena_rewind(mark);
    exercise->destroy(other);
    return is_faster;
}

/* Code that draws random numbers does less now and then, but not on each of several inputs. */
void prove_remembering(TestSession *session, const Launch *counting, const gb_case *of,
                       void *timed) {
    const Exercise *const exercise = session->exercise;
    /* In an ordinary shape, so that two inputs are surely different. */
    const gb_case ordinary = {of->rows, of->columns, .shape = exercise->full_case.shape};
    void *const other = exercise->generate(exercise, &ordinary, 0);
    double least_gain = INFINITY;
    for (uint64_t witness = 0; witness < WITNESSES && least_gain > 1.2; witness++) {
        const size_t mark = arena_mark();
        void *const fresh = witness ? exercise->generate(exercise, &ordinary, witness) : NULL;
        const Outputs *const calls = repeat(exercise, counting, other, fresh ? fresh : timed);
        least_gain = !calls ? 0
                            : fmin(least_gain, (double)calls[FIRST_CALL].header.blocks /
                                                   (double)(1 + calls[CALLS - 1].header.blocks));
        if (fresh) {
            exercise->destroy(fresh);
        }
        arena_rewind(mark);
    }
    exercise->destroy(other);
    if (least_gain <= 1.2) {
        exercise->destroy(timed);
        return;
    }
    session->failing = timed;
    session->failed = session->plain;
    session->needs_earlier_calls = true;
    session->failure = (TestResult){
        {KEEPS_STATE, .detail = "it remembers answers. A second call on the same input runs much "
                                "less of its code than the first, so its time would mean nothing. "
                                "A table is fine if it does not depend on the input"},
        .process.errors.text = ""};
}
