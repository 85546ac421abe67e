#include "bench/app/submissions/check/climb.h"

#include <sys/param.h>

/* The seconds of a call on an ordinary input. */
static double try_side(TestSession *session, int64_t side) {
    const Exercise *const exercise = session->exercise;
    TestSet set = {.stage = FULL_INPUTS, .count = 1, .seed = session->seed};
    void *inputs[2] = {0};
    size_t count = 0;
    if (session->plain
            ->is_function) { /* a first call may build a table, which later ones need not */
        inputs[count] = exercise->draw(exercise, set, 0);
        count += inputs[count] != NULL;
    }
    set.side = side;
    inputs[count] = exercise->draw(exercise, set, 0);
    count += inputs[count] != NULL;
    show_progress("trying size %lld", (long long)side);
    const Coverage coverage = session->coverage; /* the stages that follow are traced instead */
    session->coverage.traced = NULL;
    const TestResult result = test_inputs(session, session->plain, inputs, count, 0);
    session->coverage = result.finding.in_reference ? session->coverage : coverage;
    return result.seconds;
}

/* One stall must not pass for slowness. */
static double try_again(TestSession *session, int64_t side, double seconds) {
    const int64_t passed = session->passed;
    seconds = is_passing(session) && seconds < TIME_LIMIT / 4
                  ? fmin(seconds, try_side(session, side))
                  : seconds;
    session->passed = passed;
    return seconds;
}

/* A side is at most twice the last, so a steeper rise than this is seldom a trend. */
static double predict_next(double seconds, Reach last) {
    return seconds * fmin(16, fmax(1, seconds / last.seconds));
}

/* Stops before a call would be far too slow to time. Returns the last side that it tried. */
static int64_t climb(TestSession *session, double longest, Reach *reach) {
    enum { ONE_BY_ONE = 20 }; /* for code whose time doubles with each */
    const int64_t full_side = session->exercise->sides[FULL];
    for (int64_t side = 1;; side = MIN(side < ONE_BY_ONE ? side + 1 : 2 * side, full_side)) {
        double seconds = try_side(session, side);
        if (seconds > longest || predict_next(seconds, *reach) > 4 * longest) {
            seconds = try_again(session, side, seconds);
        }
        if (!is_passing(session) || (seconds > longest && side > 1)) {
            return side;
        }
        const bool is_last =
            side == full_side || (side > 1 && predict_next(seconds, *reach) > 4 * longest);
        *reach = (Reach){side, seconds};
        if (is_last) {
            return side;
        }
    }
}

static bool has_timed_out(const TestSession *session) {
    return session->failure.finding.verdict == TIME_OUT && !session->failure.finding.in_reference;
}

Reach climb_to_full_size(TestSession *session, bool *is_too_slow) {
    const int64_t full_side = session->exercise->sides[FULL];
    const double longest = session->plain->is_function ? session->exercise->longest_timed_call : 1;
    Reach reach = {0};
    const int64_t side = climb(session, longest, &reach);
    /* A time-out that the sizes before it foretold is no hang. */
    *is_too_slow = has_timed_out(session) && reach.seconds > TIME_LIMIT / 200 && side < full_side;
    if (is_passing(session) && side < full_side) {
        const double seconds = try_side(session, full_side);
        *is_too_slow = has_timed_out(session);
        reach = is_passing(session) && seconds <= longest ? (Reach){full_side, seconds} : reach;
    }
    if (*is_too_slow) {
        forgive_failure(session);
    }
    return reach;
}
