#include "bench/app/submissions/try/try_steps.h"

#include "bench/app/submissions/try/attempts.h"
#include "bench/app/submissions/try/gate.h"
#include "bench/app/submissions/try/profiling.h"
#include "bench/app/submissions/try/ranking.h"
#include "bench/app/submissions/try/scaling.h"
#include "bench/app/submissions/try/timing.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/race_files.h"

#include <signal.h>

/* With these names in its context, a run's report charts the time across them. */
static void note_revisions(const TryJob *job, Results *run) {
    json_t *const names = arena_json(json_array());
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (submission->revision && !*submission->variation) {
            json_push(names, json_text(submission->name));
        }
    }
    if (json_array_size(names) > 0 && run->context) {
        json_put(run->context, "revisions", json_incref(names));
    }
}

static Status time_submissions(TryJob *job, Results *run) {
    const double start = wall_seconds();
    const Status status = time_functions(job, run);
    job->subject->follow_timing(job, run, wall_seconds() - start);
    strike_failures(job, run);
    note_revisions(job, run);
    FOR_EACH(record, run->records, job->exercise && job->exercise->has_no_size ? run->count : 0) {
        record->rows = NO_SIZE;
    }
    return status;
}

/* Returns the folder for whatever else belongs to this run, or NULL if none can be written. */
static const char *keep_results(const TryJob *job, const Results *run) {
    if (run->count + run->raced_count == 0) {
        return NULL;
    }
    if (!can_keep_results() && !has_option(&job->options.selection, "benchmark_out")) {
        say("the results are not kept, since this folder cannot be written; --benchmark_out names "
            "another place");
        return NULL;
    }
    const Destination to = choose_destination(&job->options.selection);
    const char *const folder = to.folder ? to.folder : can_keep_results() ? RESULTS_FOLDER : NULL;
    const char *const race =
        run->raced_count && folder ? make_unique_folder(folder, RACE_PREFIX) : NULL;
    FOR_SPANS(in_case, first_case, race ? raced_records(run) : (Span){0}) {
        save_race(race, in_case);
    }
    const char *const file = run->count ? save_results(&to, run) : race;
    publish_results(&to, run);
    if (interrupted()) {
        say_where_saved(&to, file);
    } else if (file) {
        say("the results are in %s, which 'gridbench report' charts", file);
    }
    return folder;
}

static void add_profile(const TryJob *job, Results *run, const char *folder) {
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.kind == &program_kind &&
            !submission->is_previous) {
            say("%s is not profiled, since its main() also reads the input and starts up; move the "
                "solving into solve(), as --template shows",
                submission->name);
        }
    }
    if (run->count) {
        say("profiling, which takes far longer than timing; Ctrl-C keeps the timings");
        run->profile = profile_functions(job);
        FOR_PROFILE(entry, &run->profile) {
            if (job->exercise && job->exercise->has_no_size) {
                entry->input = arena_printf("%.*s", (int)strcspn(entry->input, " "),
                                            entry->input); /* its shape */
            }
        }
        explain_scaling(run);
    }
    if (run->profile.count && folder) {
        save_profile(make_unique_folder(folder, PROFILE_PREFIX), &run->profile);
    }
    if (job->options.format == AS_TEXT) {
        print_profile(&run->profile, true);
    }
}

Status carry_out(TryJob *job) {
    require_usable_scratch();
    say_what_is_unconfined();
    limit_stack();
    (void)signal(SIGPIPE, SIG_IGN); /* a reader that goes away must not cost the results */
    if (setenv("TMPDIR", scratch_path(""), true) != 0) { /* for the compilers' own files */
        die(STATUS_FAILED, "out of memory");
    }
    Results run = {0};
    Status status = STATUS_FAILED;
    const Finding *const against_reference = job->subject->check(job);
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
               "kind,input,isa,threads,speedup,file,line,bytes_per_second,quiet,missed,unreached");
    FOR_SUBMISSIONS(submission, &job->submissions) {
        passes &= submission->finding.verdict == ACCEPTED || submission->is_previous;
    }
    return interrupted() ? STATUS_INTERRUPTED : passes ? status : STATUS_FAILED;
}
