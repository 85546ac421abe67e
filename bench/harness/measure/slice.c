#include "bench/harness/measure/slice.h"

#include "bench/harness/measure/quiet/lookout.h"
#include "bench/harness/measure/quiet/probe.h"

#include <sys/param.h>

/* A neighbour for this share of a long piece adds at most as much to its time. */
static const double most_shared_looks = 0.03;

/* In a longer piece, a neighbour may well come and go between two looks. */
static const double longest_unwatched = 3e-3; /* seconds */

/* False if a call failed. */
static bool add_calls(Sampler *sampler, const Slice *slice, int64_t calls, SliceTimes *times,
                      Sample *part) {
    const size_t first = (slice->first + (size_t)times->calls) % sampler->pool->count;
    const int64_t made = slice->state == USUAL_CALLS
                             ? take_sample(sampler, calls, first, slice->soft_limit, part)
                             : take_single_calls(sampler, calls, first, slice->state, part);
    times->has_failed = made == 0;
    if (made > 0) {
        blend_sample(&times->sample, times->calls, part, made);
        times->calls += made;
    }
    return made > 0;
}

/* Returns whether the core is quiet after it. */
static bool add_piece(Sampler *sampler, Slice *slice, bool is_quiet_before, SliceTimes *times) {
    Pauses pauses = {.patience = slice->patience, .counters = &sampler->counters};
    const bool has_pauses = slice->piece_seconds > 1.5 * TICK_SECONDS && start_pauses(&pauses);
    sampler->pauses = has_pauses ? &pauses : NULL;
    Sample part = {0};
    (void)add_calls(sampler, slice, MIN(slice->piece_calls, slice->calls - times->calls), times,
                    &part);
    sampler->pauses = NULL;
    if (has_pauses) {
        end_pauses(&pauses);
    }
    slice->patience = pauses.patience;

    const bool is_quiet_after = is_core_quiet();
    const bool is_watched_within = has_pauses && !pauses.was_disturbed;
    const double shared_looks =
        pauses.shared_looks + 0.5 * !is_quiet_before + 0.5 * !is_quiet_after;
    times->is_unwatchable |= part.does_more_than_compute ||
                             (slice->piece_seconds > longest_unwatched && !is_watched_within);
    times->pieces[times->piece_count++] = (PieceTime){
        .seconds = part.seconds,
        .is_quiet = !times->is_unwatchable && shared_looks <= most_shared_looks * pauses.looks};
    return is_quiet_after;
}

static void add_pieces(Sampler *sampler, Slice *slice, SliceTimes *times) {
    if (slice->lead_in > 0) {
        times->has_failed = !take_sample(
            sampler, slice->lead_in, start_of_slice(slice, sampler->pool->count), 0, &(Sample){0});
    }
    bool is_quiet = is_core_quiet();
    while (times->calls < slice->calls && !times->has_failed) {
        is_quiet = add_piece(sampler, slice, is_quiet, times);
        if (slice->stops_if_shared && !is_quiet) {
            break;
        }
    }
}

/* If the calls have lowered the clock rate, the next entry must not be timed at that rate. */
SliceTimes take_slice(Sampler *sampler, Slice slice) {
    SliceTimes times = {0};
    const double patience = slice.patience;
    if (slice.piece_calls > 0 && patience > 0) {
        (void)await_quiet_core(&slice.patience);
    }
    const double chain_seconds = read_probe().chain;
    if (slice.piece_calls > 0) {
        add_pieces(sampler, &slice, &times);
    } else {
        (void)add_calls(sampler, &slice, slice.calls, &times, &(Sample){0});
    }
    await_clock_rate(chain_seconds);
    times.seconds_waited = patience - slice.patience;
    return times;
}
