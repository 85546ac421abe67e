#include "bench/app/submissions/check/races.h"

#include "bench/app/submissions/build/build.h"
#include "bench/app/submissions/build/launching.h"

#include <sys/param.h>

/* Code often starts threads only above some size. */
static void test_some_sizes(TestSession *session, const Launch *launch, Reach reach) {
    const int64_t *const sides = session->exercise->sides;
    const Quota few = {.count = launch->is_function ? 150 : 6, .seconds = 0.25};
    (void)test_set(session, launch, RANDOM_INPUTS, MIN(sides[SMALL], reach.side), few);
    (void)test_set(session, launch, RANDOM_INPUTS, MIN(sides[BRIEF], reach.side), few);
    (void)test_set(session, launch, FULL_INPUTS, MIN(sides[MODERATE], reach.side),
                   (Quota){.count = 3, .seconds = 0.25});
    (void)test_set(session, launch, FULL_INPUTS,
                   reach.seconds < 0.1 ? reach.side : MIN(sides[LARGE], reach.side),
                   (Quota){.count = 1});
}

static void vary_thread_count(TestSession *session, Reach reach) {
    static const int32_t counts[] = {1, 2, 7, 16};
    for (size_t index = 0; index < COUNT_OF(counts) && is_passing(session); index++) {
        Launch *const launch = arena_calloc(1, sizeof *launch);
        *launch = *session->plain;
        launch->threads = counts[index];
        test_some_sizes(session, launch, reach);
    }
}

/* Archer is the part of LLVM's OpenMP that tells ThreadSanitizer when threads wait for each other.
 * Without it, the reports are false. */
static bool can_be_trusted(const Launch *launch, const Submission *submission) {
    Launch probe = *launch;
    probe.words = COMMAND("env", "ARCHER_OPTIONS=verbose=1", file_in(submission, "race-driver"));
    const Process process = run_program(&probe, NULL, 0);
    return has_succeeded(&process) &&
           (!submission->traits.uses_openmp || strstr(process.output.text, "Archer detected"));
}

static TestSession run_under_sanitizer(const TestSession *session, const Launch *launch,
                                       Reach reach) {
    const Exercise *const exercise = session->exercise;
    TestSession trial = {.exercise = exercise, .plain = launch, .seed = session->seed};
    if (session->failing) {
        (void)test_inputs(&trial, launch,
                          (void *[]){exercise->shrink(exercise, session->failing, (ShrinkGoal){0})},
                          1, 0);
    }
    test_some_sizes(&trial, launch, reach);
    return trial;
}

/* Any failure of this build other than a race is left to the other builds. On a busy machine it may
 * be a passing one, so it gets a second run. */
static const char *ask_thread_sanitizer(TestSession *session, const Submission *submission,
                                        Reach reach) {
    const char *obstacle = build_for_races(submission, session->exercise);
    if (obstacle) {
        return obstacle;
    }
    Launch *const launch = launch_for(submission, session->exercise, RACE_BUILD);
    launch->timeout = 2 * TIME_LIMIT;
    for (int32_t attempt = 0; attempt < 2; attempt++) {
        if (!can_be_trusted(launch, submission)) {
            obstacle = "ThreadSanitizer does not run here, or OpenMP lacks its Archer library";
            continue;
        }
        TestSession trial = run_under_sanitizer(session, launch, reach);
        if (is_passing(&trial)) {
            return NULL;
        }
        if (trial.failure.finding.verdict == DATA_RACE) {
            forgive_failure(session);
            session->failing = trial.failing;
            session->failed = launch;
            session->failure = trial.failure;
            return NULL;
        }
        obstacle = arena_printf("it does not run under ThreadSanitizer (%s)",
                                verdict_name(trial.failure.finding.verdict));
        end_session(&trial);
    }
    return obstacle;
}

/* Code that keeps state fails in the same way on every run, but a race does not. */
static void look_for_luck(TestSession *session) {
    enum { RUNS = 24 };
    size_t passes = 0;
    size_t runs = 0;
    for (double seconds = 0; runs < RUNS && seconds < 2; runs++) {
        const size_t mark = arena_mark();
        const TestResult result = run_input(session->exercise, session->failed, session->failing);
        passes += result.finding.verdict == ACCEPTED;
        seconds += result.process.cpu_seconds;
        arena_rewind(mark);
    }
    const bool passed_once = passes > 0 || session->needs_earlier_calls;
    const bool failed_once = passes < runs || !session->needs_earlier_calls;
    if (passed_once && failed_once) {
        session->needs_earlier_calls = true; /* so that nobody tries to shrink it */
        session->failure.finding =
            (Finding){DATA_RACE, .detail = "on this one input it is right in some runs and wrong "
                                           "in others, so its threads get in each other's way"};
    }
}

/* State that is kept between calls would show on one thread too. */
static void try_one_thread(TestSession *session, Reach reach) {
    Launch launch = *session->plain;
    launch.threads = 1;
    TestSession trial = {.exercise = session->exercise, .plain = &launch, .seed = session->seed};
    test_some_sizes(&trial, &launch, reach);
    if (is_passing(&trial)) {
        session->failure.finding = (Finding){.verdict = DATA_RACE};
    }
    end_session(&trial);
}

const char *check_threads(TestSession *session, const Submission *submission, Reach reach) {
    vary_thread_count(session, reach);
    const Finding before = session->failure.finding;
    if (before.in_reference || before.verdict == COMPILE_ERROR || before.verdict == TOO_SLOW) {
        return NULL;
    }
    const char *const obstacle = ask_thread_sanitizer(session, submission, reach);
    const Verdict verdict = session->failure.finding.verdict;
    if (verdict == WRONG_ANSWER || verdict == KEEPS_STATE) {
        look_for_luck(session);
    }
    if (obstacle && submission->traits.uses_openmp &&
        session->failure.finding.verdict == KEEPS_STATE) {
        try_one_thread(session, reach);
    }
    return obstacle;
}
