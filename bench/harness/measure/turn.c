#include "bench/harness/measure/turn.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/measure/shuffle.h"

#include <math.h>
#include <sys/param.h>

/* A prime that divides no pool's size but its own, so that a slow variant meets a new input in each
 * round. */
enum { POOL_STRIDE = 1031 };

/* In seconds. A neighbour comes and goes within milliseconds. After another process has had the
 * core, it takes some tens of microseconds to fill its caches again. */
static const double slice_seconds = 1.25e-3;
static const double piece_seconds = 200e-6;
static const double lead_in_seconds = 60e-6;
static const double enough_quiet = 5e-3; /* for a make-up to stop waiting before each slice */

/* In a sweep of pools, one entry's slice would fetch the inputs of the next one's. */
int64_t slices_of(const TimedCase *timed) {
    const Method *const method = &timed->method;
    const bool is_sliced = !method->sample_calls && !timed->planned->of.pool;
    return is_sliced ? (int64_t)fmax(1, fmin(MOST_SLICES, method->sample_seconds / slice_seconds))
                     : 1;
}

/* The seconds that an entry may still spend in this round. Only a team is ever cut short. */
static double time_left(const TimedCase *timed, const TimedEntry *entry) {
    const double planned = fmax(timed->method.sample_seconds, entry->estimate.seconds_with_reset);
    const bool is_limited = entry->entry->runner.threads > 1 && !timed->method.sample_calls;
    return is_limited
               ? fmin(2 * planned + 0.02, timed->method.budget / (double)timed->method.rounds) -
                     entry->seconds_spent
               : INFINITY;
}

/* The slice's first input is counted from the round's own. It has no calls if they cannot be used.
 */
static SliceTimes time_slice(const Round *round, TimedEntry *entry, Slice slice) {
    TimedCase *const timed = round->timed;
    const double expected = (double)slice.calls * entry->estimate.seconds_with_reset;
    const double left = time_left(timed, entry);
    slice.first = (round->number * POOL_STRIDE + slice.first) % timed->pool.count;
    slice.soft_limit = isfinite(left) ? fmax(left, 1e-9) : 0;
    /* Reading the inputs again would warm them for the next slice, so one round does it. */
    const Request request = {.slice = slice,
                             .limit = fmax(timed->method.budget, 2) + 4 * expected,
                             .checks_inputs = timed->rounds_done == 0,
                             .measures_clock = timed->method.measures_clock};
    const double start = wall_seconds();
    Reply reply;
    if (!checked_request(&timed->check, &entry->worker, request, &reply)) {
        blame_for_time_out(timed, entry); /* unless it has another fault */
        return (SliceTimes){0};
    }
    entry->seconds_spent += wall_seconds() - start;
    entry->is_watchable &= !reply.times.is_unwatchable;
    return reply.times;
}

/* A fresh process has lazy set-up to do and pages to fault in. malloc settles on its second call.
 */
static int64_t warm_up_calls(const TimedCase *timed, const TimedEntry *entry) {
    const double seconds = entry->estimate.seconds;
    const bool needs_two = seconds < (entry->trial.peak_memory < 1e5 ? 0.003 : 0.03);
    const double asked =
        ceil(timed->method.warm_up_seconds / fmax(entry->estimate.seconds_with_reset, 1e-9));
    const int64_t usual = MAX(entry->calls / 16, needs_two ? 2 : 1);
    return MAX(MAX(usual, (int64_t)asked), (int64_t)timed->planned->of.pool);
}

double entry_seconds(const TimedCase *timed, const TimedEntry *entry) {
    const double process_seconds = 0.003; /* to start and to end a worker */
    const double calls = (double)(warm_up_calls(timed, entry) + entry->calls);
    return process_seconds + calls * entry->estimate.seconds_with_reset;
}

void start_entry(const Round *round, TimedEntry *entry, int32_t home_cpu) {
    TimedCase *const timed = round->timed;
    entry->worker = start_checked_worker(&timed->check, entry->entry->runner, home_cpu);
    const int64_t calls = warm_up_calls(timed, entry);
    const size_t inputs = timed->pool.count;
    entry->seconds_spent = -timed->method.warm_up_seconds;
    (void)time_slice(round, entry,
                     (Slice){.calls = calls, .first = inputs - (size_t)calls % inputs});

    entry->seconds_spent = entry->seconds_in_quiet = 0;
    entry->calls_made = 0;
    entry->last_wanted = 0;
    const int64_t most_pieces = round->slices * (MOST_PIECES - 1);
    const double usual = piece_seconds / fmax(entry->pieces_like.seconds, 1e-10);
    entry->piece_calls = MAX((int64_t)usual, (entry->calls + most_pieces - 1) / most_pieces);
    entry->piece_count = (size_t)((entry->calls + entry->piece_calls - 1) / entry->piece_calls);
    entry->pieces = checked(calloc(entry->piece_count, sizeof *entry->pieces));
}

void end_entry(TimedEntry *entry) {
    worker_end(&entry->worker);
    free(entry->pieces);
    entry->pieces = NULL;
}

static Slice slice_of(const TimedCase *timed, const TimedEntry *entry, size_t piece, size_t count) {
    const int64_t done = (int64_t)piece * entry->piece_calls;
    const double call = fmax(entry->pieces_like.seconds, 1e-10);
    const bool leads_in = !timed->method.sample_calls && !timed->planned->study->reset;
    return (Slice){.calls = MIN((int64_t)count * entry->piece_calls, entry->calls - done),
                   .first = (size_t)done,
                   .piece_calls = entry->is_watchable ? entry->piece_calls : 0,
                   .lead_in =
                       entry->is_watchable && leads_in ? (int64_t)(lead_in_seconds / call) : 0,
                   .piece_seconds = (double)entry->piece_calls * call};
}

/* The pieces that an entry has had before this slice. An entry with few sits some slices out.
 * Rounding to nearest puts an only call in the middle of the round. */
static size_t pieces_before(const TimedEntry *entry, int64_t slice, int64_t slices) {
    return (size_t)(((int64_t)entry->piece_count * slice + slices / 2) / slices);
}

void take_turn(Round *round, TimedEntry *entry, int64_t slice_number, uint64_t key) {
    TimedCase *const timed = round->timed;
    const size_t piece = pieces_before(entry, slice_number, round->slices);
    const size_t count = pieces_before(entry, slice_number + 1, round->slices) - piece;
    if (count == 0 || time_left(timed, entry) <= 0) {
        return;
    }
    Slice slice = slice_of(timed, entry, piece, count);
    slice.patience =
        round->is_make_up && entry->seconds_in_quiet < enough_quiet ? round->patience : 0;
    round->observer.before_slice(round->observer.state, timed, round->is_make_up ? LAST_TURN : key);
    const SliceTimes times = time_slice(round, entry, slice);
    round->patience -= times.seconds_waited;
    if (times.calls > 0 && !round->is_make_up) {
        blend_sample(&entry->samples[round->number], entry->calls_made, &times.sample, times.calls);
        entry->calls_made += times.calls;
    }
    for (size_t index = 0; index < times.piece_count; index++) {
        const PieceTime time = times.pieces[index];
        const int64_t calls =
            MIN(entry->piece_calls, times.calls - (int64_t)index * entry->piece_calls);
        entry->pieces[piece + index] = (Piece){
            .calls = calls, .first = time.seconds, .quiet = time.is_quiet ? time.seconds : 0};
        entry->seconds_in_quiet += time.is_quiet ? time.seconds * (double)calls : 0;
    }
}

void time_again(Round *round, TimedEntry *entry, size_t piece) {
    TimedCase *const timed = round->timed;
    const double seconds = (double)entry->piece_calls * entry->estimate.seconds;
    size_t count = 1;
    while (piece + count < entry->piece_count && entry->pieces[piece + count].quiet == 0 &&
           (double)count * seconds < slice_seconds && count < MOST_PIECES) {
        count++;
    }
    Slice slice = slice_of(timed, entry, piece, count);
    slice.patience = round->patience;
    slice.stops_if_shared = true;
    round->observer.before_slice(round->observer.state, timed, LAST_TURN);
    const double start = wall_seconds();
    const SliceTimes times = time_slice(round, entry, slice);
    round->patience -= wall_seconds() - start;
    for (size_t index = 0; index < times.piece_count; index++) {
        entry->pieces[piece + index].quiet =
            times.pieces[index].is_quiet ? times.pieces[index].seconds : 0;
    }
    entry->last_wanted = piece;
}
