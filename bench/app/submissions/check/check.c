#include "bench/app/submissions/check/check.h"

#include "bench/harness/base/text/units.h"

#include <sys/param.h>

enum { ALL = INT32_MAX, PLAIN = false, SANITIZED = true };

typedef struct {
    Stage stage;
    Tier tier;
    bool is_sanitized;
    int64_t calls, processes; /* the inputs for a function, and for a whole program */
    double seconds;           /* of the code's own time, after which it misses the rest */
} Step;

/* The sanitizers come first, since they stop at the very line that spoils memory. */
static const Step first_steps[] = {
    {SMALLEST_INPUTS, SMALL, SANITIZED, .calls = ALL, .processes = ALL, .seconds = 5},
    {RANDOM_INPUTS, SMALL, SANITIZED, .calls = 2000, .processes = 20, .seconds = 1},
    {SMALLEST_INPUTS, SMALL, PLAIN, .calls = ALL, .processes = ALL, .seconds = 5},
    {RANDOM_INPUTS, BRIEF, PLAIN, .calls = 1000, .processes = 100, .seconds = 1},
    {KNOWN_INPUTS, MODERATE, PLAIN, .calls = ALL, .processes = ALL, .seconds = 2.5},
    {RANDOM_INPUTS, SMALL, PLAIN, .calls = 20000, .processes = 200, .seconds = 2.5},
    {RANDOM_INPUTS, BRIEF, SANITIZED, .calls = 200, .processes = 20, .seconds = 1},
    {AWKWARD_SIZES, BRIEF, SANITIZED, .calls = ALL, .processes = ALL, .seconds = 2.5},
    {AWKWARD_SIZES, MODERATE, PLAIN, .calls = ALL, .processes = ALL, .seconds = 2.5},
    {RELATED_SIZES, MODERATE, PLAIN, .calls = ALL, .seconds = 1},
    {RELATED_SIZES, BRIEF, SANITIZED, .calls = 400, .seconds = 1},
    {ODD_ELEMENTS, SMALL, PLAIN, .calls = ALL, .seconds = 2},
    {ODD_ELEMENTS, SMALL, SANITIZED, .calls = 2000, .seconds = 1},
    {ODD_AT_EDGES, BRIEF, PLAIN, .calls = ALL, .seconds = 1},
    {ODD_AT_EDGES, MODERATE, PLAIN, .calls = 300, .seconds = 1},
    {RANDOM_INPUTS, MODERATE, PLAIN, .calls = 60, .processes = 20, .seconds = 1},
    {AWKWARD_SIZES, LARGE, PLAIN, .calls = 96, .seconds = 1},
};

static const Step constant_steps[] = {
    {NEAR_CONSTANTS, MODERATE, PLAIN, .calls = ALL, .seconds = 1},
    {NEAR_CONSTANTS, MODERATE, SANITIZED, .calls = 1500, .seconds = 1},
};

static const Step last_steps[] = {
    {THIN_INPUTS, FULL, PLAIN, .calls = ALL, .processes = ALL, .seconds = 4},
    {THIN_INPUTS, FULL, SANITIZED, .calls = ALL, .processes = ALL, .seconds = 4},
    {FULL_INPUTS, FULL, PLAIN, .calls = ALL, .processes = ALL, .seconds = 2.5},
    {FULL_INPUTS, FULL, SANITIZED, .calls = 3, .processes = 3, .seconds = 2},
};

static const char *const stage_names[] = {
    [KNOWN_INPUTS] = "known inputs",
    [SMALLEST_INPUTS] = "smallest inputs",
    [RANDOM_INPUTS] = "random inputs",
    [AWKWARD_SIZES] = "sizes around the powers of two",
    [THIN_INPUTS] = "thin inputs",
    [FULL_INPUTS] = "largest inputs",
    [RELATED_SIZES] = "related sizes",
    [ODD_ELEMENTS] = "inputs with one odd element",
    [ODD_AT_EDGES] = "inputs with one odd element",
    [NEAR_CONSTANTS] = "inputs near the code's constants",
};

/* The table's counts suit arrays of the usual bytes for a tier. Larger ones get fewer inputs. */
static int64_t count_for(const TestSession *session, const Step *step, TestSet set) {
    static const double usual_bytes[TIERS] = {
        [SMALL] = 1e4, [BRIEF] = 8e4, [MODERATE] = 1.2e6, [LARGE] = 1e7, [FULL] = 3e7};
    enum { FEWEST = 3 };
    const Exercise *const exercise = session->exercise;
    const int64_t wanted = session->plain->is_function ? step->calls : step->processes;
    const int64_t count =
        set.stage == RANDOM_INPUTS ? wanted : MIN(wanted, exercise->count_in(exercise, set));
    const double weight =
        fmax(1, exercise->bytes_at(exercise, MAX(1, set.side - 1)) / usual_bytes[step->tier]);
    return MIN(count, MAX(FEWEST, (int64_t)((double)count / weight)));
}

/* No side is above `limit`. */
static void take_steps(TestSession *session, const Step *steps, size_t count, int64_t limit,
                       const Constants *constants) {
    const Exercise *const exercise = session->exercise;
    FOR_EACH(step, steps, count) {
        const Launch *const launch = step->is_sanitized ? session->sanitized : session->plain;
        const int64_t side = MIN(exercise->sides[step->tier], limit);
        const Quota quota = {
            .count =
                count_for(session, step,
                          (TestSet){.stage = step->stage, .side = side, .constants = constants}),
            .seconds = step->seconds,
            .constants = constants};
        const bool repeats = step->tier == LARGE && side <= exercise->sides[MODERATE];
        if (!launch || quota.count == 0 || repeats || !is_passing(session)) {
            continue;
        }
        const bool had_time = test_set(session, launch, step->stage, side, quota);
        if (session->failure.finding.verdict == COMPILE_ERROR && step->is_sanitized) {
            forgive_failure(
                session); /* that build cannot be loaded, as with a library that forbids it */
            session->sanitized = NULL;
        } else if (!had_time || side < exercise->sides[step->tier]) {
            names_add_once(&session->missed, stage_names[step->stage]);
        }
    }
}

/* An input that passes one comparison may reach code with further ones. */
static void check_near_constants(TestSession *session, int64_t limit, const Constants *known) {
    enum { ROUNDS = 3 };
    Constants *const found = &session->coverage.constants;
    FOR_EACH(value, &known->values[0], known->count) {
        add_constant(found, *value);
    }
    for (size_t round = 0, tried = 0; round < ROUNDS && tried < found->count; round++) {
        Constants fresh = {.count = found->count - tried};
        memcpy(fresh.values, found->values + tried, fresh.count * sizeof *fresh.values);
        tried = found->count;
        take_steps(session, constant_steps, COUNT_OF(constant_steps), limit, &fresh);
    }
}

Reach check_fully(TestSession *session, const Constants *known) {
    const Exercise *const exercise = session->exercise;
    bool is_too_slow = false;
    const Reach reach = climb_to_full_size(session, &is_too_slow);
    take_steps(session, first_steps, COUNT_OF(first_steps), reach.side, NULL);
    check_near_constants(session, reach.side, known);
    take_steps(session, last_steps, COUNT_OF(last_steps), is_too_slow ? reach.side : INT64_MAX,
               NULL);
    if (is_too_slow && is_passing(session)) {
        const gb_case reached = exercise->case_at(exercise, reach.side);
        session->failure.finding = (Finding){
            TOO_SLOW,
            .detail = arena_printf("it does not answer at the full size of %s within %g s. It is "
                                   "right as far as it was checked, up to %s",
                                   size_text(exercise->full_case.rows, exercise->full_case.columns),
                                   TIME_LIMIT, size_text(reached.rows, reached.columns))};
    }
    return reach;
}

void check_command(TestSession *session, int64_t count, double seconds) {
    enum { FEW_RANDOM = 12, FULL_SIZE_RUNS = 14 /* with the timing that follows */ };
    const Exercise *const exercise = session->exercise;
    const Launch *const command = session->plain;
    const int64_t side = exercise->sides[FULL];
    (void)test_set(session, command, KNOWN_INPUTS, side, (Quota){0});
    const int64_t known = session->passed;
    (void)test_set(session, command, SMALLEST_INPUTS, side, (Quota){.count = count});
    const int64_t edges = session->passed - known +
                          exercise->count_in(exercise, (TestSet){.stage = THIN_INPUTS}) +
                          exercise->count_in(exercise, (TestSet){.stage = FULL_INPUTS});
    const double left = fmax(3, seconds - session->seconds - FULL_SIZE_RUNS * session->slowest);
    (void)test_set(session, command, RANDOM_INPUTS, side,
                   (Quota){.count = MAX(count - edges, count ? 1 : FEW_RANDOM),
                           .seconds = seconds > 0 ? left : 0});
    (void)test_set(session, command, THIN_INPUTS, side, (Quota){.count = count});
    (void)test_set(session, command, FULL_INPUTS, side, (Quota){.count = count});
}
