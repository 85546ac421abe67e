#include "bench/app/submissions/try/marking.h"

#include "bench/app/submissions/build/build.h"
#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/check/growth.h"
#include "bench/app/submissions/check/races.h"
#include "bench/app/submissions/check/remembering.h"
#include "bench/app/submissions/check/tolerance.h"
#include "bench/app/submissions/try/acceptance.h"

static TestSession open_session(const TryJob *job, const Submission *submission) {
    return (TestSession){.exercise = job->exercise,
                         .plain = launch_for(submission, job->exercise, PLAIN_BUILD),
                         .sanitized = launch_for(submission, job->exercise, SANITIZED_BUILD),
                         .seed = job->options.seed,
                         .coverage = start_coverage(submission, job->exercise)};
}

/* Whose fault it is, where the reference fails: a line in the exercise, or no input, says the
 * exercise's. */
static const char *name_at_fault(const TryJob *job, const Submission *submission,
                                 Finding *finding) {
    const Submission *const reference = job->submissions.items;
    finding->in_reference |= job->subject->has_reference && submission == reference;
    if (!finding->in_reference) {
        return submission->name;
    }
    if (finding->verdict == WRONG_ANSWER) {
        finding->detail =
            "its outputs differ from one run to the next. It may leave some of them unset";
    }
    return same_text(finding->file, job->exercise->path)
               ? arena_printf("the exercise %s", job->exercise->path)
               : arena_printf("the reference %s", reference->name);
}

static void reject_submission(const TryJob *job, Submission *submission, TestSession *session) {
    explain_failure(session);
    if (submission->is_previous) { /* nobody is to be bothered with its input */
        end_session(session);
    }
    submission->finding = conclude_session(session, NULL);
    print_failure(session, name_at_fault(job, submission, &submission->finding),
                  &submission->finding);
    if (*text_in(submission->finding.evidence, "input")) {
        printf("To try it first, add to this command: --replay %s\n\n",
               text_in(submission->finding.evidence, "input"));
    }
    end_session(session);
}

static gb_case timed_case(const TryJob *job, const Submission *submission,
                          const PlannedCase *planned) {
    gb_case of = job->options.names_sizes ? planned->of : submission->traits.size;
    of.shape = planned->of.shape;
    return of;
}

static void note_stages(Traits *traits, const Outputs *answers, size_t count) {
    traits->preparing_seconds = INFINITY;
    double stages = INFINITY;
    FOR_EACH(answer, answers, count) {
        const Answer *const header = &answer->header;
        traits->preparing_seconds =
            fmin(traits->preparing_seconds, header->making_seconds + header->preparing_seconds);
        stages = fmin(stages, header->making_seconds + header->preparing_seconds +
                                  header->finishing_seconds);
    }
    traits->longest_stages = fmax(traits->longest_stages, stages);
}

/* The timing cannot ask the reference how much it rounds, so its first inputs are checked here. A
 * size that was named may take more time or memory than the checks allow, which the timing judges.
 */
static void check_timed_inputs(const TryJob *job, Submission *submission, TestSession *session) {
    enum { INPUTS = 2 };
    Exercise exercise = *job->exercise;
    Launch reference = *exercise.reference;
    reference.most_memory = 0;
    exercise.reference = &reference;
    FOR_CASES(planned, &job->named_cases) {
        const size_t mark = arena_mark();
        const gb_case of = timed_case(job, submission, planned);
        const void *inputs[INPUTS];
        for (size_t index = 0; index < INPUTS; index++) {
            inputs[index] = arena_adopt(timed_input(job, &of, index), exercise.destroy);
        }
        const TestResult result =
            run_inputs(&exercise, session->plain, inputs, INPUTS, (Allowance){.in_all = 0.3});
        const char *const loose = result.passed && submission == job->submissions.items
                                      ? output_that_zeros_match(result.answers)
                                      : NULL;
        if (loose && planned == job->named_cases.cases) {
            say("the exercise's gb_tolerance() is so loose that an output of all zeros would pass "
                "for '%s'. Lower its absolute part",
                loose);
        }
        if (result.passed) {
            note_stages(&submission->traits, result.answers, result.passed);
        }
        const size_t failing = result.finding.verdict == WRONG_ANSWER ? result.passed : INPUTS;
        arena_rewind(mark);
        if (failing < INPUTS) {
            (void)test_inputs(session, session->plain, (void *[]){timed_input(job, &of, failing)},
                              1, 0);
        }
    }
}

static void check_for_remembering(const TryJob *job, const Submission *submission,
                                  TestSession *session) {
    const Launch *counting = NULL;
    FOR_CASES(planned, &job->named_cases) {
        const gb_case of = timed_case(job, submission, planned);
        if (session->failing || !submission->traits.kind->is_function) {
            return;
        }
        void *const input = timed_input(job, &of, 0);
        if (is_faster_when_repeated(session, input, job->options.longest_call) &&
            (counting || build_for_counting(submission, job->exercise))) {
            counting = launch_for(submission, job->exercise, COUNTING_BUILD);
            prove_remembering(session, counting, &of, input);
        } else {
            job->exercise->destroy(input);
        }
    }
}

static void build_one(const TryJob *job, Submission *submission, const Record *unused) {
    (void)unused;
    build_submission(submission, job->exercise);
}

static void replay_input(const TryJob *job, TestSession *session) {
    const Launch *const builds[] = {session->plain, session->sanitized};
    for (size_t build = 0; build < COUNT_OF(builds) && builds[build]; build++) {
        (void)test_inputs(session, builds[build],
                          (void *[]){job->exercise->load(job->exercise, job->options.replay)}, 1,
                          0);
    }
}

static void check_one(const TryJob *job, Submission *submission, const Record *unused) {
    Traits *const traits = &submission->traits;
    if (!traits->has_build[PLAIN_BUILD]) {
        build_one(job, submission, unused);
    }
    if (!traits->has_build[PLAIN_BUILD]) {
        return;
    }
    TestSession session = open_session(job, submission);
    if (job->options.replay) {
        replay_input(job, &session);
    }
    Constants known = job->submissions.items->traits.constants;
    add_literals(&known, &submission->files);
    const Reach reach = check_fully(&session, &known);
    traits->constants = session.coverage.constants;
    traits->size = job->exercise->case_at(job->exercise, reach.side);
    traits->seconds = reach.seconds;
    const char *const race_obstacle =
        traits->starts_threads ? check_threads(&session, submission, reach) : NULL;
    if (job->subject->has_reference && is_passing(&session)) {
        find_early_shapes(&session, reach, traits);
        check_timed_inputs(job, submission, &session);
    }
    check_for_remembering(job, submission, &session);
    if (is_passing(&session)) {
        accept_submission(job, submission, &session, race_obstacle);
    } else {
        reject_submission(job, submission, &session);
    }
}

/* A crash is known only to have come somewhere in a run of calls, so the following inputs are tried
 * too. */
static void explain_one(const TryJob *job, Submission *submission, const Record *record) {
    const gb_case of = {record->rows, record->columns, .shape = record->shape};
    TestSession session = open_session(job, submission);
    for (size_t step = 0; step < 256 && session.seconds < 3 && is_passing(&session); step++) {
        const Launch *const build =
            step == 1 && session.sanitized ? session.sanitized : session.plain;
        (void)test_inputs(
            &session, build,
            (void *[]){timed_input(job, &of, record->fault.input + step - (step > 0))}, 1, 0);
    }
    if (is_passing(&session)) {
        const Verdict verdict = verdict_for_fault(record->fault.kind);
        session.failing = timed_input(job, &of, record->fault.input);
        session.needs_earlier_calls = true;
        session.failure = (TestResult){
            {verdict == WRONG_ANSWER && submission->traits.kind->is_function ? KEEPS_STATE
                                                                             : verdict,
             .detail = arena_printf("this input alone does not show it, but while it was timed: %s",
                                    record->reason)},
            .process.errors.text = ""};
    }
    if (submission->traits.starts_threads) {
        session.failed = session.failed ? session.failed : session.plain;
        (void)check_threads(&session, submission, (Reach){.side = 1});
    }
    reject_submission(job, submission, &session);
}

void build_all(const TryJob *job, Submission *first, size_t count) {
    run_helpers(job, first, count, build_one, NULL);
}

void check_all(const TryJob *job, Submission *first, size_t count) {
    run_helpers(job, first, count, check_one, NULL);
}

void explain_timing_fault(const TryJob *job, Submission *submission, const Record *record) {
    run_helpers(job, submission, 1, explain_one, record);
}
