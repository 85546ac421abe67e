#include "bench/app/submissions/check/session.h"

#include "bench/harness/base/text/units.h"

#include <sys/param.h>

static bool is_sanitizers(Verdict verdict) {
    return verdict == MEMORY_ERROR || verdict == UNDEFINED_BEHAVIOUR;
}

/* An input failed after others in its process. Returns whether that is a failure at all: memory
 * that was never freed adds up over the calls, and a leak is no wrong answer. */
static bool tell_state_from_input(TestSession *session, const Launch *launch, const void *input,
                                  TestResult *result) {
    Finding *const finding = &result->finding;
    if (finding->verdict == TIME_OUT) {
        return true;
    }
    const TestResult alone = run_inputs(session->exercise, launch, &input, 1);
    if (alone.finding.verdict != ACCEPTED) {
        *result = alone;
        return true;
    }
    if (finding->verdict == MEMORY_LIMIT) {
        return false;
    }
    session->needs_earlier_calls = true;
    if (is_sanitizers(finding->verdict)) {
        finding->detail = "this shows only after earlier calls in the same process";
    } else {
        finding->verdict = KEEPS_STATE;
        finding->detail = NULL;
    }
    return true;
}

TestResult test_inputs(TestSession *session, const Launch *launch, void **inputs, size_t count) {
    TestResult result = {0};
    for (size_t done = 0; done < count && is_passing(session);) {
        const size_t mark = arena_mark();
        result = run_inputs(session->exercise, launch, (const void *const *)inputs + done,
                            launch->is_function ? count - done : 1);
        const bool had_earlier_calls = result.passed > 0;
        done += result.passed;
        session->passed += (int64_t)result.passed;
        session->seconds += result.process.cpu_seconds + result.process.seconds_asleep;
        if (result.finding.in_reference) {
            session->plain = launch = session->exercise->reference;
            session->sanitized = session->exercise->sanitized_reference;
        }
        if (result.finding.verdict == ACCEPTED ||
            (had_earlier_calls && !tell_state_from_input(session, launch, inputs[done], &result))) {
            session->slowest = fmax(session->slowest, launch->is_sanitized ? 0 : result.seconds);
            arena_rewind(mark);
        } else {
            session->failure = result;
            session->failed = launch;
            session->failing = inputs[done];
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (inputs[index] != session->failing) {
            session->exercise->destroy(inputs[index]);
        }
    }
    return result;
}

void test_set(TestSession *session, const Launch *launch, Stage stage, int64_t side, int64_t count,
              Pace pace) {
    const Exercise *const exercise = session->exercise;
    const int64_t most = stage == RANDOM_INPUTS ? count : exercise->count_in(exercise, stage);
    const TestSet set = {stage, side, count ? MIN(count, most) : most, session->seed};
    const size_t room =
        launch->is_function ? MAX(1, MIN(pace.in_one_process, (size_t)set.count)) : 1;
    void **const inputs = checked(calloc(room, sizeof *inputs));
    const double start = session->seconds;
    size_t held = 0;
    for (int64_t index = 0; index < set.count && is_passing(session); index++) {
        const bool is_behind =
            pace.seconds > 0 &&
            session->seconds - start > pace.seconds * (double)index / (double)set.count;
        if (!is_behind && (inputs[held] = exercise->draw(exercise, set, index))) {
            held++;
        }
        if (held == room || (held > 0 && index + 1 == set.count)) {
            show_progress("%lld inputs passed; trying sizes up to %lld", (long long)session->passed,
                          (long long)side);
            (void)test_inputs(session, launch, inputs, held);
            held = 0;
        }
    }
    free(inputs);
}

void end_session(TestSession *session) {
    if (session->failing) {
        session->exercise->destroy(session->failing);
    }
    session->failing = NULL;
}
