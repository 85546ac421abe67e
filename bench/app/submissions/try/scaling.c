#include "bench/app/submissions/try/scaling.h"

#include "bench/harness/report/findings.h"
#include "bench/harness/report/views.h"

static const char *cause_of_loss(const Record *alone) {
    const double shortest_for_threads = 30e3; /* nanoseconds */
    return alone->metrics.real_time < shortest_for_threads
               ? "A call is too short to pay for waking them."
               : "The usual causes are a lock, and false sharing, in which threads write to "
                 "different variables in one cache line. "
                 "Try giving each thread data of its own, 128 bytes from the next one's.";
}

static void explain_entry(ProfileEntry *entry, Span in_case) {
    const Record *alone = NULL;
    const Record *team = NULL;
    FOR_RECORDS(record, builds_named(in_case, entry->timing.variant)) {
        if (record->status == TIMED && record->threads == 1) {
            alone = record;
        } else if (record->status == TIMED && (!team || record->threads > team->threads)) {
            team = record;
        }
    }
    if (!alone || !team) {
        return;
    }
    const Estimate gain = speedup_over(alone, team);
    const bool loses = gain.value < 0.9 && !(gain.high >= 1) && !lacked_cpus(team);
    entry->explanation = arena_printf(
        "%s. %s%sOn one thread: %s",
        pace_text(arena_printf("With %lld threads it", (long long)team->threads), gain, "with one"),
        lacked_cpus(team) ? "The threads were short of CPUs, so that says little. " : "",
        loses ? arena_printf("More threads lose. %s ", cause_of_loss(alone)) : "",
        entry->explanation);
    entry->bottleneck = loses ? "threads" : entry->bottleneck;
}

void explain_scaling(Results *run) {
    FOR_PROFILE(entry, &run->profile) {
        FOR_SPANS(in_case, first_case, all_records(run)) {
            if (same_text(in_case.begin->problem, entry->timing.problem) &&
                same_text(case_text(in_case.begin), entry->input)) {
                explain_entry(entry, in_case);
            }
        }
    }
}
