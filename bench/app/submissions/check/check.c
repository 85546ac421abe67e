#include "bench/app/submissions/check/check.h"

#include "bench/harness/base/text/units.h"

#include <sys/param.h>

enum { MANY_INPUTS = 20000 };
static const double sanitizer_slowdown = 8;

/* The largest sizes at which a call is very short, short, moderate, and short enough to time. */
enum { SMALL, BRIEF, MODERATE, TIMEABLE, FULL, TIERS };

/* Moving the bytes is part of what a test costs. */
static Reach measure_at(TestSession *session, int64_t side, double *own_seconds) {
    const Exercise *const exercise = session->exercise;
    void *inputs[2] = {0};
    size_t count = 0;
    if (session->plain
            ->is_function) { /* a first call may build a table, which later ones need not */
        inputs[count] = exercise->draw(exercise, (TestSet){FULL_INPUTS, 0, 1, session->seed}, 0);
        count += inputs[count] != NULL;
    }
    inputs[count] = exercise->draw(exercise, (TestSet){FULL_INPUTS, side, 1, session->seed}, 0);
    count += inputs[count] != NULL;
    show_progress("trying size %lld", (long long)side);
    const TestResult result = test_inputs(session, session->plain, inputs, count);
    const double bytes = result.bytes * (double)count;
    *own_seconds = result.seconds;
    return (Reach){side, result.seconds + result.other_seconds + 2e-9 * bytes + 1e-6, bytes};
}

/* Tries ever larger inputs, and stops before a call would be too slow to time. */
static void find_largest_size(TestSession *session, Reach tiers[TIERS], Reach *timed) {
    const Exercise *const exercise = session->exercise;
    const bool is_function = session->plain->is_function;
    const double longest[] = {[SMALL] = is_function ? 1.5e-4 : 0.004,
                              [BRIEF] = is_function ? 0.002 : 0.008,
                              [MODERATE] = 0.03,
                              [TIMEABLE] = is_function ? exercise->longest_timed_call : 1};
    double predicted = 0, fixed_cost = INFINITY;
    for (int64_t side = 1; predicted < 2 * longest[TIMEABLE];) {
        double seconds = 0;
        Reach reach = measure_at(session, side, &seconds);
        /* One stall would end the climb, and leave the larger sizes all but unchecked. So a sudden
         * jump must happen twice. */
        if (is_passing(session) && side > 1 && seconds > 0.01 && seconds > 8 * timed->seconds) {
            reach = measure_at(session, side, &seconds);
        }
        if (!is_passing(session) || (seconds > longest[TIMEABLE] && side > 1)) {
            tiers[FULL] = reach;
            return;
        }
        fixed_cost = fmin(fixed_cost, reach.seconds);
        /* Code with a large fixed cost still gets the sizes at which it is hardly slower than that.
         */
        for (size_t tier = SMALL; tier <= FULL; tier++) {
            const bool fits = tier >= TIMEABLE || reach.seconds < longest[tier] ||
                              reach.seconds < 1.5 * fixed_cost;
            if (side == 1 || (fits && (tier > SMALL || side <= exercise->small_side))) {
                tiers[tier] = reach;
            }
        }
        /* A size is at most twice the last, so a steeper rise is seldom a trend. */
        const double growth = fmin(16, fmax(1, seconds / timed->seconds));
        predicted = side > 1 && seconds > 0.01 ? seconds * growth : 0;
        *timed = (Reach){side, seconds, reach.bytes};
        if (side == exercise->full_side) {
            return;
        }
        const int64_t next = side < 20              ? side + 1
                             : reach.seconds < 1e-3 ? 2 * side
                                                    : side + side * 2 / 5;
        side = MIN(next, side < exercise->small_side ? exercise->small_side : exercise->full_side);
        side = MIN(side, exercise->full_side);
    }
}

/* At least `least` and at most `most` inputs, and in between as many as fit the seconds. */
typedef struct {
    int64_t least, most;
    double seconds;
} Quota;

static void test_stage(TestSession *session, const Launch *launch, Stage stage, Reach reach,
                       Quota quota) {
    const double most_bytes = 64e6;
    if (!launch) {
        return;
    }
    /* Random inputs are mostly far smaller than their largest. */
    const double each = reach.seconds * (launch->is_sanitized ? sanitizer_slowdown : 1) /
                        (stage == RANDOM_INPUTS ? 4 : 1);
    const int64_t count =
        (int64_t)fmax((double)quota.least, fmin((double)quota.most, quota.seconds / each));
    test_set(session, launch, stage, reach.side, count,
             (Pace){.in_one_process = (size_t)(most_bytes / (reach.bytes + 1))});
}

/* The sanitizers come first, since they stop at the very line that spoils memory. */
static void check_below_full_size(TestSession *session, const Reach tiers[TIERS]) {
    const Launch *const plain = session->plain, *const sanitized = session->sanitized;
    const bool is_function = plain->is_function;
    const Quota all = {INT32_MAX, INT32_MAX, 0};
    test_stage(session, sanitized, SMALLEST_INPUTS, tiers[SMALL], (Quota){25, INT32_MAX, 10});
    test_stage(session, sanitized, RANDOM_INPUTS, tiers[SMALL],
               (Quota){20, is_function ? 2000 : 20, 0.5});
    test_stage(session, plain, KNOWN_INPUTS, tiers[MODERATE], all);
    test_stage(session, plain, SMALLEST_INPUTS, tiers[SMALL], (Quota){25, INT32_MAX, 10});
    test_stage(session, plain, RANDOM_INPUTS, tiers[SMALL],
               (Quota){100, is_function ? MANY_INPUTS : 200, 5});
    test_stage(session, plain, RANDOM_INPUTS, tiers[BRIEF],
               (Quota){20, is_function ? 1000 : 100, 0.3});
    test_stage(session, sanitized, RANDOM_INPUTS, tiers[BRIEF],
               (Quota){10, is_function ? 200 : 20, 0.3});
    test_stage(session, sanitized, AWKWARD_SIZES, tiers[BRIEF], all);
    test_stage(session, plain, AWKWARD_SIZES, tiers[MODERATE], all);
    test_stage(session, plain, RANDOM_INPUTS, tiers[MODERATE], (Quota){10, 60, 0.3});
}

static void check_at_size(TestSession *session, Reach reach) {
    const Quota thin = {4, INT32_MAX, 8};
    test_stage(session, session->plain, THIN_INPUTS, reach, thin);
    test_stage(session, session->sanitized, THIN_INPUTS, reach, thin);
    test_stage(session, session->plain, FULL_INPUTS, reach, (Quota){4, INT32_MAX, 1.2});
    test_stage(session, session->sanitized, FULL_INPUTS, reach,
               (Quota){reach.seconds > 1 ? 1 : 2, INT32_MAX, 2});
}

Reach check_fully(TestSession *session) {
    const Exercise *const exercise = session->exercise;
    Reach tiers[TIERS] = {0}, timed = {0};
    find_largest_size(session, tiers, &timed);
    /* A time-out that the sizes before it foretold is no hang. */
    const bool is_slow = timed.seconds > TIME_LIMIT / 200;
    bool is_too_slow = is_slow && session->failure.finding.verdict == TIME_OUT &&
                       tiers[FULL].side < exercise->full_side;
    if (is_too_slow) {
        end_session(session);
        session->failure = (TestResult){0};
    }
    check_below_full_size(session, tiers);
    if (is_passing(session) && !is_too_slow && tiers[FULL].side < exercise->full_side) {
        tiers[FULL] = measure_at(session, exercise->full_side, &(double){0});
        is_too_slow =
            session->failure.finding.verdict == TIME_OUT && !session->failure.finding.in_reference;
    }
    if (is_too_slow) {
        end_session(session);
        session->failure = (TestResult){0};
    }
    check_at_size(session, tiers[is_too_slow ? TIMEABLE : FULL]);
    if (is_too_slow && is_passing(session)) {
        const gb_case reached = exercise->case_at(exercise, timed.side);
        session->failure.finding = (Finding){
            TOO_SLOW,
            .detail = arena_printf("it does not answer at the full size of %s within %g s. It is "
                                   "right as far as it was checked, up to %s",
                                   size_text(exercise->full_case.rows, exercise->full_case.columns),
                                   TIME_LIMIT, size_text(reached.rows, reached.columns))};
    }
    return timed;
}

void check_command(TestSession *session, int64_t count, double seconds) {
    enum { FEW_RANDOM = 12, FULL_SIZE_RUNS = 14 /* with the timing that follows */ };
    const Exercise *const exercise = session->exercise;
    const Launch *const command = session->plain;
    const int64_t side = exercise->full_side;
    test_set(session, command, KNOWN_INPUTS, side, 0, (Pace){0});
    const int64_t known = session->passed;
    test_set(session, command, SMALLEST_INPUTS, side, count, (Pace){0});
    const int64_t edges = session->passed - known + exercise->count_in(exercise, THIN_INPUTS) +
                          exercise->count_in(exercise, FULL_INPUTS);
    const double left = fmax(3, seconds - session->seconds - FULL_SIZE_RUNS * session->slowest);
    test_set(session, command, RANDOM_INPUTS, side, MAX(count - edges, count ? 1 : FEW_RANDOM),
             (Pace){.seconds = seconds > 0 ? left : 0});
    test_set(session, command, THIN_INPUTS, side, count, (Pace){0});
    test_set(session, command, FULL_INPUTS, side, count, (Pace){0});
}
