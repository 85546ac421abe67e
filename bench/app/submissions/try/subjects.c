#include "bench/app/submissions/try/subjects.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/exercises/user_exercise.h"
#include "bench/app/submissions/try/attempts.h"
#include "bench/app/submissions/try/gate.h"
#include "bench/app/submissions/try/loading.h"
#include "bench/app/submissions/try/marking.h"
#include "bench/app/submissions/try/program_timing.h"
#include "bench/app/submissions/try/ranking.h"
#include "bench/app/submissions/try/rates.h"
#include "bench/app/submissions/try/study_check.h"
#include "bench/app/submissions/try/study_loading.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/views.h"

/* A copy can be read again, from any folder, even if the original was a pipe. */
static const char *copy_of_input(const Exercise *exercise, const void *input, const char *name) {
    FILE *const stream = start_input(scratch_path(name));
    exercise->write_text(exercise, input, stream);
    finish_input(stream, scratch_path(name));
    return scratch_path(name);
}

/* The timing is confined, and runs in another folder. */
static void find_inputs(TryJob *job) {
    const Exercise *const exercise = job->exercise;
    TryOptions *const options = &job->options;
    FOR_EACH(given, options->selection.given, options->selection.given_count) {
        if (!same_text(given->name, "input")) {
            continue;
        }
        if (job->subject->has_rungs) {
            void *const input =
                arena_adopt(exercise->load(exercise, given->value), exercise->destroy);
            given->value =
                copy_of_input(exercise, input, arena_printf("given-%zu", options->inputs.count));
        }
        given->value = absolute_path(given->value);
        names_add(&options->inputs, given->value);
    }
}

/* So that a mistyped option or input need not wait for the checks. */
static void read_cases(TryJob *job) {
    const Exercise *const exercise = job->exercise;
    TryOptions *const options = &job->options;
    find_inputs(job);
    if (options->replay) {
        options->replay = copy_of_input(
            exercise, arena_adopt(exercise->load(exercise, options->replay), exercise->destroy),
            "replayed");
    }
    gb_study *const study = arena_calloc(1, sizeof *study);
    *study = exercise->study(exercise, NULL);
    study->cases = &exercise->full_case;
    study->case_count = 1;
    Arguments arguments = options->selection;
    arguments.program = &(Program){study, .study_count = 1};
    job->named_cases = job->subject->has_rungs ? make_plan(&arguments, (Scope){.every_case = true})
                                               : choose_cases(&arguments);
}

static const Finding *check_solutions(TryJob *job) {
    add_previous_attempt(job);
    read_cases(job);
    check_all(job, job->submissions.items, job->submissions.count);
    align_previous_attempt(job);
    return NULL;
}

/* The limit on memory follows the exercise's sizes, which the reference must first tell. */
static void adopt_reference(TryJob *job, const Submission *reference) {
    Exercise *const exercise = job->exercise;
    exercise->reference = launch_for(reference, exercise, PLAIN_BUILD);
    outline_exercise(exercise);
    exercise->reference = launch_for(reference, exercise, PLAIN_BUILD);
    exercise->sanitized_reference = launch_for(reference, exercise, SANITIZED_BUILD);
    exercise->reference_uses_rounding_mode =
        any_text_matches(&reference->files, "(rint|nearbyint)[fl]? *\\(|_cvt[ps][sd]_(epi|si)");
}

static const Finding *check_against_reference(TryJob *job) {
    add_previous_attempt(job);
    Submission *const reference = job->submissions.items;
    build_all(job, reference, 1);
    if (is_ranked(reference)) {
        adopt_reference(job, reference);
        read_cases(job);
        check_all(job, reference, 1);
    }
    if (reference->finding.verdict != ACCEPTED) {
        return &reference->finding;
    }
    check_all(job, reference + 1, job->submissions.count - 1);
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (submission->finding.in_reference) {
            return &submission->finding;
        }
    }
    align_previous_attempt(job);
    return NULL;
}

static const Finding *build_study(TryJob *job) {
    find_inputs(job);
    build_all(job, job->submissions.items, job->submissions.count);
    return NULL;
}

/* What the checks missed, the timing may still find. */
static void explain_faults(TryJob *job, Span records) {
    FOR_RECORDS(record, records) {
        Submission *const submission = submission_of(job, record);
        if (record->status == FAILED && submission && is_ranked(submission)) {
            explain_timing_fault(job, submission, record);
        }
    }
}

static void finish_timing(TryJob *job, Results *run, double seconds) {
    if (!interrupted()) {
        explain_faults(job, all_records(run));
        const double start = wall_seconds();
        time_programs(job, run);
        settle_gate(job, run, seconds + wall_seconds() - start);
        explain_faults(job, all_records(run));
        explain_faults(job, raced_records(run));
    }
}

static void finish_timing_of_exercise(TryJob *job, Results *run, double seconds) {
    finish_timing(job, run, seconds);
    correct_rates(job, run);
}

static void finish_timing_of_study(TryJob *job, Results *run, double seconds) {
    (void)seconds;
    check_variants(job, run);
}

static void print_study(const TryJob *job, const Results *run) {
    (void)job;
    write_tables(stdout, &console_style, run);
}

const Subject problem_subject = {
    .kind = &function_kind,
    .has_rungs = true,
    .check = check_solutions,
    .with_program = with_functions,
    .prepare_worker = prepare_function_worker,
    .follow_timing = finish_timing,
    .print_tables = print_cases,
};

const Subject exercise_subject = {
    .kind = &function_kind,
    .has_reference = true,
    .check = check_against_reference,
    .with_program = with_functions,
    .prepare_worker = prepare_function_worker,
    .follow_timing = finish_timing_of_exercise,
    .print_tables = print_cases,
};

const Subject study_subject = {
    .kind = &study_kind,
    .check = build_study,
    .with_program = with_study,
    .prepare_worker = prepare_study_worker,
    .follow_timing = finish_timing_of_study,
    .print_tables = print_study,
};
