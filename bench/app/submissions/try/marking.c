#include "bench/app/submissions/try/marking.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/check/check.h"
#include "bench/app/submissions/check/remembering.h"
#include "bench/harness/base/text/units.h"

static TestSession open_session(const TryJob *job, const Submission *submission) {
    return (TestSession){job->exercise, launch_for(submission, job->exercise, PLAIN_BUILD),
                         launch_for(submission, job->exercise, SANITIZED_BUILD),
                         .seed = job->options.seed};
}

static void print_acceptance(const TryJob *job, const Submission *submission) {
    const Traits *const traits = &submission->traits;
    const gb_case full = job->exercise->full_case;
    const bool is_reference = !job->exercise->solve && submission == job->submissions.items;
    printf("%s: accepted%s, with %s on all %lld inputs, up to the full size of %s, %s.",
           submission->name, is_reference ? " as the reference" : "",
           is_reference ? "steady outputs" : "the right answer", (long long)traits->inputs_passed,
           size_text(full.rows, full.columns),
           traits->has_sanitizers ? "and no complaint from the sanitizers"
                                  : "but without the sanitizers, which cannot build or run it");
    if (!job->options.names_sizes &&
        (traits->size.rows < full.rows || traits->size.columns < full.columns)) {
        printf(" That size takes it too long to time, so it is timed at %s.",
               size_text(traits->size.rows, traits->size.columns));
    }
    puts("\n");
}

/* Whose fault it is, where the reference fails: a line in the exercise, or no input, says the
 * exercise's. */
static const char *name_at_fault(const TryJob *job, const Submission *submission,
                                 Finding *finding) {
    const Submission *const reference = job->submissions.items;
    finding->in_reference |= !job->exercise->solve && submission == reference;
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

static void close_session(const TryJob *job, Submission *submission, TestSession *session) {
    explain_failure(session);
    if (submission->is_previous) { /* nobody is to be bothered with its input */
        end_session(session);
    }
    submission->finding = conclude_session(session, NULL);
    if (is_passing(session)) {
        print_acceptance(job, submission);
        return;
    }
    print_failure(session, name_at_fault(job, submission, &submission->finding),
                  &submission->finding);
    if (session->failing) {
        printf("To try it first, add to this command: --replay %s\n\n",
               text_in(submission->finding.evidence, "input"));
    }
    end_session(session);
}

static void check_for_remembering(const TryJob *job, const Submission *submission,
                                  TestSession *session) {
    const Launch *counting = NULL;
    FOR_CASES(planned, &job->named_cases) {
        gb_case of = job->options.names_sizes ? planned->of : submission->traits.size;
        of.shape = planned->of.shape;
        if (session->failing || submission->traits.form != FUNCTION) {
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

static void check_one(const TryJob *job, Submission *submission, const Record *unused) {
    if (!submission->traits.is_built) {
        build_one(job, submission, unused);
    }
    if (!submission->traits.is_built) {
        return;
    }
    const Exercise *const exercise = job->exercise;
    TestSession session = open_session(job, submission);
    const Launch *const builds[] = {session.plain, session.sanitized};
    for (size_t build = 0; job->options.replay && build < COUNT_OF(builds) && builds[build];
         build++) {
        (void)test_inputs(&session, builds[build],
                          (void *[]){exercise->load(exercise, job->options.replay)}, 1);
    }
    const Reach reach = check_fully(&session);
    submission->traits.size = exercise->case_at(exercise, reach.side);
    submission->traits.seconds = reach.seconds;
    check_for_remembering(job, submission, &session);
    submission->traits.inputs_passed = session.passed;
    close_session(job, submission, &session);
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
            (void *[]){timed_input(job, &of, record->fault.input + step - (step > 0))}, 1);
    }
    if (is_passing(&session)) {
        const Verdict verdict = verdict_for_fault(record->fault.kind);
        session.failing = timed_input(job, &of, record->fault.input);
        session.needs_earlier_calls = true;
        session.failure = (TestResult){
            {verdict == WRONG_ANSWER && submission->traits.form == FUNCTION ? KEEPS_STATE : verdict,
             .detail = arena_printf("this input alone does not show it, but while it was timed: %s",
                                    record->reason)},
            .process.errors.text = ""};
    }
    close_session(job, submission, &session);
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
