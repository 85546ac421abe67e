#include "bench/app/submissions/try/try_steps.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/exercises/user_exercise.h"
#include "bench/app/submissions/try/attempts.h"
#include "bench/app/submissions/try/gate.h"
#include "bench/app/submissions/try/marking.h"
#include "bench/app/submissions/try/program_timing.h"
#include "bench/app/submissions/try/ranking.h"
#include "bench/app/submissions/try/study_check.h"
#include "bench/app/submissions/try/timing.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/race_files.h"

#include <signal.h>

/* A copy can be read again, from any folder, even if the original was a pipe. */
static const char *copy_of_input(const Exercise *exercise, const void *input, const char *name) {
    FILE *const stream = start_input(scratch_path(name));
    exercise->write_text(exercise, input, stream);
    finish_input(stream, scratch_path(name));
    return scratch_path(name);
}

/* So that a mistyped option or input need not wait for the checks. */
static void read_cases(TryJob *job) {
    const Exercise *const exercise = job->exercise;
    TryOptions *const options = &job->options;
    FOR_EACH(given, options->selection.given, options->selection.given_count) {
        if (same_text(given->name, "input") && exercise && exercise->solve) {
            void *const input =
                arena_adopt(exercise->load(exercise, given->value), exercise->destroy);
            given->value =
                copy_of_input(exercise, input, arena_printf("given-%zu", options->inputs.count));
        }
        if (same_text(given->name, "input")) {
            names_add(&options->inputs, given->value = absolute_path(given->value));
        }
    }
    if (!exercise) {
        return;
    }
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
    job->named_cases = study->variant_count ? make_plan(&arguments, (Scope){.every_case = true})
                                            : choose_cases(&arguments);
}

/* False if the reference has failed, so that nothing can be held against it. */
static bool check_reference(TryJob *job) {
    Submission *const reference = job->submissions.items;
    build_all(job, reference, 1);
    if (is_ranked(reference)) {
        set_reference(job->exercise, launch_for(reference, job->exercise, PLAIN_BUILD),
                      launch_for(reference, job->exercise, SANITIZED_BUILD));
        read_cases(job);
        check_all(job, reference, 1);
    }
    return reference->finding.verdict == ACCEPTED;
}

/* Returns the finding against the reference or the exercise, if there is one. */
static const Finding *check_submissions(TryJob *job) {
    Submissions *const all = &job->submissions;
    const bool has_reference = job->exercise && !job->exercise->solve;
    add_previous_attempt(job);
    if (has_reference && !check_reference(job)) {
        return &all->items->finding;
    }
    if (!has_reference) {
        read_cases(job);
    }
    (job->exercise ? check_all : build_all)(job, all->items + has_reference,
                                            all->count - has_reference);
    FOR_SUBMISSIONS(submission, all) {
        if (submission->finding.in_reference) {
            return &submission->finding;
        }
    }
    align_previous_attempt(job);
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

static Status time_submissions(TryJob *job, Results *run) {
    const double start = wall_seconds();
    const Status status = time_functions(job, run);
    if (!job->exercise) {
        check_variants(job, run);
    } else if (!interrupted()) {
        explain_faults(job, all_records(run));
        time_programs(job, run);
        settle_gate(job, run, wall_seconds() - start);
        explain_faults(job, all_records(run));
        explain_faults(job, raced_records(run));
    }
    strike_failures(job, run);
    return status;
}

/* Returns the folder for whatever else belongs to this run. */
static const char *keep_results(const TryJob *job, const Results *run) {
    if (run->count + run->raced_count == 0) {
        return RESULTS_FOLDER;
    }
    const Destination to = choose_destination(&job->options.selection);
    const char *const folder = to.folder ? to.folder : RESULTS_FOLDER;
    const char *const race = run->raced_count ? make_unique_folder(folder, RACE_PREFIX) : NULL;
    FOR_SPANS(in_case, first_case, raced_records(run)) {
        save_race(race, in_case);
    }
    const char *const file = run->count ? save_results(&to, run) : race;
    publish_results(&to, run);
    if (interrupted()) {
        say_where_saved(&to, file);
    } else {
        say("the results are in %s, which 'gridbench report' charts", file);
    }
    return folder;
}

static void add_profile(const TryJob *job, Results *run, const char *folder) {
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.form == PROGRAM &&
            !submission->is_previous) {
            say("%s is not profiled, since its main() also reads the input and starts up; move the "
                "solving into solve(), as --template shows",
                submission->name);
        }
    }
    if (run->count) {
        say("profiling, which takes far longer than timing; Ctrl-C keeps the timings");
        run->profile = profile_functions(job);
    }
    if (run->profile.count) {
        save_profile(make_unique_folder(folder, PROFILE_PREFIX), &run->profile);
    }
    if (job->options.format == AS_TEXT) {
        print_profile(&run->profile, true);
    }
}

Status carry_out(TryJob *job) {
    require_usable_scratch();
    say_what_is_unconfined();
    (void)raise_stack_limit();
    (void)signal(SIGPIPE, SIG_IGN); /* a reader that goes away must not cost the results */
    if (setenv("TMPDIR", scratch_path(""), true) != 0) { /* for the compilers' own files */
        die(STATUS_FAILED, "out of memory");
    }
    Results run = {0};
    Status status = STATUS_FAILED;
    const Finding *const against_reference = check_submissions(job);
    if (against_reference) {
        job->submissions.items->finding = *against_reference;
        job->submissions.count = 1;
        say("the fault is in the reference or in the exercise, so no submission gets a verdict");
    } else {
        status = time_submissions(job, &run);
    }
    clear_progress();
    if (job->options.format == AS_TEXT) {
        print_ranking(job, &run);
    }
    bool passes = against_reference || passes_gate(job, &run);
    fflush(stdout);
    const char *const folder = keep_results(job, &run);
    if (!against_reference) {
        keep_attempt(job);
    }
    if (job->options.profiles && !interrupted()) {
        add_profile(job, &run, folder);
    }
    print_rows(job->options.format, describe_ranking(job, &run),
               "kind,input,isa,threads,speedup,file,line,bytes_per_second,quiet");
    FOR_SUBMISSIONS(submission, &job->submissions) {
        passes &= submission->finding.verdict == ACCEPTED || submission->is_previous;
    }
    return interrupted() ? STATUS_INTERRUPTED : passes ? status : STATUS_FAILED;
}
