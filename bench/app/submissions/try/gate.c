#include "bench/app/submissions/try/gate.h"

#include "bench/app/submissions/try/helpers.h"
#include "bench/app/submissions/try/program_timing.h"
#include "bench/app/submissions/try/timing.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/sampling.h"

static Criteria criteria_of(const TryJob *job, bool requires_all) {
    Criteria criteria = {.pairing = interleaved_programs,
                         .threshold = job->options.threshold,
                         .requires_all = requires_all};
    criteria.pairing.look = job->look;
    return criteria;
}

Change change_from_reference(const TryJob *job, Span in_case, const Record *record) {
    const Submission *const submission = submission_of(job, record), *const reference =
                                                                         reference_in(job);
    if (isnan(job->options.threshold) || !submission || submission == reference ||
        submission->is_previous || !is_ranked(submission)) {
        return (Change){0};
    }
    const Record *older = NULL;
    FOR_RECORDS(build, builds_named(in_case, reference->name)) {
        if (!older || build->threads == record->threads) {
            older = build;
        }
    }
    /* What could not be timed has not shown that it is fast enough. */
    const Criteria criteria = criteria_of(job, record->status == SKIPPED);
    if (older && older->status == TIMED && record->status == TIMED) {
        Change change = judge_change(older, record, criteria);
        /* The table's interval allows for more drift, and the line under it must not say more. */
        change.is_undecided |=
            !change.fails && speedup_over(record, older).high > 1 + criteria.threshold;
        return change;
    }
    return older ? judge_change(older, record, criteria)
                 : (Change){
                       .verdict =
                           "it cannot be timed beside the reference, which is another kind of file",
                       .fails = true};
}

static bool any_wants_samples_in(const TryJob *job, Span records) {
    FOR_SPANS(in_case, first_case, records) {
        FOR_RECORDS(record, in_case) {
            if (change_from_reference(job, in_case, record).wants_samples) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    TryJob *job;
    Results *run;
} Gate;

static bool any_wants_samples(void *state, size_t look) {
    const Gate *const gate = state;
    gate->job->look = look;
    return any_wants_samples_in(gate->job, all_records(gate->run)) ||
           any_wants_samples_in(gate->job, raced_records(gate->run));
}

static bool time_submissions_again(void *state) {
    const Gate *const gate = state;
    Results *const run = gate->run;
    Results more = {0};
    const Status status = any_wants_samples_in(gate->job, all_records(run))
                              ? time_functions(gate->job, &more)
                              : STATUS_OK;
    if (interrupted()) {
        return false;
    }
    if (any_wants_samples_in(gate->job, raced_records(run))) {
        time_programs(gate->job, &more);
    }
    merge_samples(run->records, run->count, all_records(&more));
    merge_samples(run->raced, run->raced_count, raced_records(&more));
    compare_within_cases(run->records, run->count);
    return status == STATUS_OK;
}

void settle_gate(TryJob *job, Results *run, double first_seconds) {
    Gate gate = {job, run};
    const Sampling sampling = {
        .wants_samples = any_wants_samples, .add_samples = time_submissions_again, .state = &gate};
    job->look = sample_until_decided(sampling, first_seconds);
}

typedef struct {
    size_t compared, regressions, undecided;
} Tally;

static void print_change(const TryJob *job, const Record *record, const Change *change) {
    const Estimate ratio = change->ratio;
    const char *const threads =
        record->threads_unknown
            ? ""
            : arena_printf(record->threads > 1 ? " with %lld threads" : " with %lld thread",
                           (long long)record->threads);
    const char *const reference = reference_in(job)->name;
    const char *figure = "";
    if (change->fails && ratio.value > 0) {
        figure = arena_printf(" takes %.0f%% longer than %s", 100 * (ratio.value - 1), reference);
    } else if (ratio.low > 0) {
        figure = arena_printf(" takes %s times as long as %s", interval_text(ratio), reference);
    }
    fprintf(findings_stream(job), "%s on %s%s%s: %s.\n", record->variant, case_text(record), figure,
            threads, change->verdict);
}

static void print_changes(const TryJob *job, Span records, Tally *tally) {
    FOR_SPANS(in_case, first_case, records) {
        FOR_RECORDS(record, in_case) {
            const Change change = change_from_reference(job, in_case, record);
            if (change.fails || change.is_undecided) {
                print_change(job, record, &change);
            }
            tally->compared += change.verdict != NULL;
            tally->regressions += change.fails;
            tally->undecided += change.is_undecided && !change.fails;
        }
    }
}

bool passes_gate(const TryJob *job, const Results *run) {
    if (isnan(job->options.threshold)) {
        return true;
    }
    Tally tally = {0};
    print_changes(job, all_records(run), &tally);
    print_changes(job, raced_records(run), &tally);
    if (tally.undecided) {
        fprintf(findings_stream(job), "%s\n",
                undecided_text(tally.undecided, criteria_of(job, false)));
    } else if (tally.regressions == 0 && tally.compared > 0) {
        fprintf(findings_stream(job), "Nothing that was timed is more than %g%% slower than %s.\n",
                100 * job->options.threshold, reference_in(job)->name);
    }
    return tally.regressions == 0;
}
