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
    const TestResult alone = run_input(session->exercise, launch, input);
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

/* A table that is built once, or a cache in malloc(), takes memory in only a few calls. */
static void note_passes(TestSession *session, const TestResult *result) {
    enum { ENOUGH_CALLS = 100 };
    size_t calls = result->passed;
    size_t leaks = 0;
    double leaked_bytes = 0;
    FOR_EACH(answer, result->answers, result->answers ? result->passed : 0) {
        calls -= answer->header.kind == LEFT_OUT;
        leaks += answer->header.leaked_bytes > 0;
        leaked_bytes += answer->header.leaked_bytes;
    }
    if (calls >= ENOUGH_CALLS && leaks > calls * 3 / 4 && session->leaked_bytes == 0) {
        session->leaked_bytes = fmax(0, leaked_bytes / (double)calls);
    }
    session->passed += (int64_t)calls;
    session->seconds += result->spent;
}

static TestResult run_and_trace(TestSession *session, const Launch **launch,
                                const void *const *inputs, size_t count, double seconds) {
    const TestResult result =
        run_inputs(session->exercise, *launch, inputs, count, (Allowance){.in_all = seconds});
    if (result.finding.verdict != ACCEPTED || *launch != session->plain) {
        return result;
    }
    const TestResult traced =
        trace_inputs(&session->coverage, session->exercise, inputs, result.passed);
    if (traced.finding.verdict == ACCEPTED) {
        return result;
    }
    *launch = session->coverage.traced;
    return traced;
}

TestResult test_inputs(TestSession *session, const Launch *launch, void **inputs, size_t count,
                       double seconds) {
    const double end = seconds > 0 ? session->seconds + seconds : INFINITY;
    TestResult result = {0};
    for (size_t done = 0; done < count && is_passing(session) && !result.ran_out_of_time;) {
        const size_t mark = arena_mark();
        result = run_and_trace(session, &launch, (const void *const *)inputs + done, count - done,
                               end - session->seconds);
        done += result.passed;
        note_passes(session, &result);
        result.ran_out_of_time |= done < count && session->seconds >= end;
        if (result.finding.in_reference) {
            session->plain = launch = session->exercise->reference;
            session->sanitized = session->exercise->sanitized_reference;
            session->coverage = (Coverage){0};
        }
        if (result.finding.verdict == ACCEPTED ||
            (result.passed > 0 && !tell_state_from_input(session, launch, inputs[done], &result))) {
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

/* A long stage is gone through in several sweeps, each from its start to its end, so that code
 * which runs out of time has still met every kind of input. Their number is a prime that no stage
 * counts its choices by. */
static int64_t index_at(int64_t turn, int64_t turns, int64_t total) {
    enum { SWEEPS = 11, SHORT_STAGE = 32 };
    if (total <= SHORT_STAGE) {
        return turn;
    }
    int64_t sweep = 0;
    for (; turn >= (turns - sweep + SWEEPS - 1) / SWEEPS; sweep++) {
        turn -= (turns - sweep + SWEEPS - 1) / SWEEPS;
    }
    const int64_t place = turn * SWEEPS + sweep;
    const int64_t first = place * total / turns;
    const int64_t choices = (place + 1) * total / turns - first;
    return first + (int64_t)(gb_random(&(uint64_t){(uint64_t)place}) % (uint64_t)choices);
}

bool test_set(TestSession *session, const Launch *launch, Stage stage, int64_t side, Quota quota) {
    const double bytes_in_one_process = 1e8;
    const Exercise *const exercise = session->exercise;
    TestSet set = {.stage = stage,
                   .side = side,
                   .count = quota.count,
                   .seed = session->seed,
                   .constants = quota.constants};
    set.count = stage == RANDOM_INPUTS ? quota.count : exercise->count_in(exercise, set);
    const int64_t turns = quota.count ? MIN(quota.count, set.count) : set.count;
    /* In a long stage, most inputs are far smaller than the largest. */
    const double bytes = (1 + exercise->bytes_at(exercise, side)) / (turns > 32 ? 8 : 1);
    const size_t room = launch->is_function
                            ? (size_t)fmax(1, fmin(bytes_in_one_process / bytes, (double)turns))
                            : 1;
    void **const inputs = checked(calloc(room, sizeof *inputs));
    const double end = quota.seconds > 0 ? session->seconds + quota.seconds : INFINITY;
    bool has_time = true;
    size_t held = 0;
    for (int64_t turn = 0; turn < turns && has_time && is_passing(session); turn++) {
        inputs[held] = exercise->draw(exercise, set, index_at(turn, turns, set.count));
        held += inputs[held] != NULL;
        if (held == room || (held > 0 && turn + 1 == turns)) {
            show_progress("%lld inputs passed; trying sizes up to %lld", (long long)session->passed,
                          (long long)side);
            has_time = !test_inputs(session, launch, inputs, held, end - session->seconds)
                            .ran_out_of_time &&
                       (turn + 1 == turns || session->seconds < end);
            held = 0;
        }
    }
    free(inputs);
    return has_time;
}

void forgive_failure(TestSession *session) {
    end_session(session);
    session->failure = (TestResult){0};
    session->needs_earlier_calls = false;
}

void end_session(TestSession *session) {
    if (session->failing) {
        session->exercise->destroy(session->failing);
    }
    session->failing = NULL;
}
