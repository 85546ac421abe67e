#include "bench/harness/measure/calibrate.h"

#include "bench/harness/base/interrupts.h"

#include <math.h>

/* A slow reset() may stretch a sample by this factor, and then the sample gets fewer calls. */
static const double most_stretch = 4;

/* Makes ever more calls until their time is a fair guide. Every file from --input is checked. */
static bool estimate_call(TimedCase *timed, TimedEntry *entry) {
    const double enough = fmin(timed->method.sample_seconds, 0.01) / 4;
    entry->estimate = (Sample){entry->trial.seconds, .seconds_with_reset = entry->trial.seconds};
    int64_t calls = timed->pool.borrowed ? (int64_t)timed->pool.count : 1;
    for (bool more = calls > 1 || entry->trial.seconds < enough; more; calls *= 4) {
        const bool is_team = entry->entry->runner.threads > 1 && !timed->pool.borrowed;
        const Request request = {.slice = {.calls = calls, .soft_limit = is_team ? 10 * enough : 0},
                                 .limit = timed->method.budget,
                                 .checks_inputs = true};
        Reply reply;
        if (!checked_request(&timed->check, &entry->worker, request, &reply)) {
            blame_for_time_out(timed, entry);
            return false;
        }
        entry->estimate = reply.times.sample;
        more = reply.times.sample.seconds_with_reset * (double)calls < enough && calls < 1 << 24;
    }
    return true;
}

/* Enough calls to fill a sample, in whole passes over the pool where one fits. */
static int64_t calls_for(const TimedCase *timed, Sample call) {
    const Method *const method = &timed->method;
    if (method->sample_calls) {
        return method->sample_calls;
    }
    const double each = fmax(fmax(call.seconds, call.seconds_with_reset / most_stretch), 1e-10);
    const double allowed = fmin(method->sample_seconds / each,
                                method->budget / (double)method->rounds / call.seconds_with_reset);
    const double calls = fmax(1, ceil(fmin(1e9, allowed))), pass = (double)timed->pool.count;
    if (timed->planned->of.pool) { /* or the working set would be less than the pool */
        return (int64_t)(ceil(calls / pass) * pass);
    }
    return (int64_t)(calls >= 0.75 * pass && method->sample_seconds > 0 ? round(calls / pass) * pass
                                                                        : calls);
}

/* Close rivals make the same calls on the same inputs, or a cold start would weigh differently on
 * them and tell identical code apart. */
static void match_closest_rival(TimedEntry *entry, const TimedEntry *earlier) {
    double closest = log(1.5);
    for (; earlier < entry; earlier++) {
        const Runner own = entry->entry->runner, other = earlier->entry->runner;
        const bool is_twin = own.variant == other.variant && own.threads == other.threads;
        const double distance =
            is_twin ? 0 : fabs(log(earlier->estimate.seconds / entry->estimate.seconds));
        if (entry->samples && earlier->samples && distance < closest) {
            closest = distance;
            entry->calls = earlier->calls;
            entry->pieces_like = earlier->pieces_like;
        }
    }
}

static void calibrate_entry(TimedCase *timed, TimedEntry *entry, Forecast *forecast) {
    entry->worker = start_checked_worker(&timed->check, entry->entry->runner, current_cpu());
    entry->trial =
        run_trial(forecast, &timed->check, &entry->worker, call_limit(&timed->method), true);
    if (entry->trial.fits && estimate_call(timed, entry)) {
        entry->calls = calls_for(timed, entry->estimate);
        entry->pieces_like = entry->estimate;
        entry->is_watchable = entry->entry->runner.threads == 1;
        entry->quiet_seconds = arena_calloc(timed->method.rounds, sizeof *entry->quiet_seconds);
        entry->samples = arena_calloc(timed->method.rounds, sizeof *entry->samples);
    }
    worker_end(&entry->worker);
}

/* In order of trust, so that the reference is known before any dispute. */
void calibrate(TimedCase *timed, Forecast *forecast) {
    timed->entries = arena_calloc(timed->planned->entry_count, sizeof *timed->entries);
    FOR_ENTRIES(entry, timed) {
        entry->entry = &timed->planned->entries[entry - timed->entries];
    }
    FOR_VARIANTS(variant, timed->planned->study) {
        if (variant->unavailable || !variant_takes(variant, &timed->planned->of)) {
            continue;
        }
        bool is_planned = false;
        FOR_ENTRIES(entry, timed) {
            if (entry->entry->runner.variant == variant && !interrupted()) {
                calibrate_entry(timed, entry, forecast);
                is_planned = true;
            }
        }
        if (!is_planned && !variant->only_threads && !reference_of(&timed->check) &&
            !interrupted()) {
            /* A variant that is not timed can still be the reference. */
            (void)run_trial_afresh(forecast, &timed->check,
                                   (Runner){timed->planned->study, variant, 1},
                                   fmin(call_limit(&timed->method), 0.5), false);
        }
    }
    FOR_ENTRIES(entry, timed) {
        match_closest_rival(entry, timed->entries);
    }
}

static double seconds_of(const void *sample) {
    return ((const Sample *)sample)->seconds;
}

void recalibrate(TimedCase *timed) {
    enum { EARLY_ROUNDS = 5 };
    const size_t count = timed->rounds_done;
    FOR_ENTRIES(entry, timed) {
        if (count > EARLY_ROUNDS || !is_timed(timed, entry)) {
            continue;
        }
        Sample sorted[EARLY_ROUNDS];
        memcpy(sorted, entry->samples, count * sizeof *sorted);
        sort_by(sorted, count, sizeof *sorted, seconds_of);
        const Sample typical = sorted[(count - 1) / 2];
        if (fabs(log(typical.seconds / entry->estimate.seconds)) > log(2)) {
            entry->estimate = entry->pieces_like = typical;
            entry->calls = calls_for(timed, typical);
            match_closest_rival(entry, timed->entries);
        }
    }
}
