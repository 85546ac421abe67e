/* A case and its entries, while they are being timed. */
#pragma once

#include "bench/harness/measure/forecast.h"
#include "bench/harness/measure/method.h"
#include "bench/harness/measure/quiet/pieces.h"

typedef struct {
    const Entry *entry;
    Trial trial;
    Sample estimate;    /* of a call, while calibrating */
    Sample pieces_like; /* the estimate by which its pieces are cut: its own, or a close rival's */
    int64_t calls;      /* in each sample */
    bool is_watchable;  /* the probe can vouch for its calls */

    /* For each round. Both are NULL for an entry that is not timed. */
    Sample *samples;       /* for which all entries had the same chance of a neighbour */
    double *quiet_seconds; /* of a call on a quiet core, or 0 */

    /* In this round */
    Worker worker;
    double seconds_spent;
    int64_t calls_made;
    int64_t piece_calls;
    Piece *pieces;
    size_t piece_count, last_wanted;
    double seconds_in_quiet;
} TimedEntry;

/* What lasts from one round of a case to the next. */
typedef struct {
    const PlannedCase *planned;
    Method method;
    Pool pool;
    CrossCheck check;
    TimedEntry *entries; /* NULL before the first round */
    size_t rounds_done;
    bool is_over;       /* early: nothing is left to time, or its inputs did not fit in memory */
    double floor;       /* of the probe, under which the quiet times were taken */
    double work, bytes; /* of a mean input */
    double bandwidth;   /* bytes a second of plain reading, at this pool's size */
} TimedCase;

static inline void blame_for_time_out(TimedCase *timed, const TimedEntry *entry) {
    blame(
        &timed->check, entry->entry->runner.variant, FAULT_HANG,
        "timed out: it hangs on a later input, or needs more than the whole budget of %g s for it",
        timed->method.budget);
}

static inline bool is_timed(const TimedCase *timed, const TimedEntry *entry) {
    return entry->samples && !fault_of(&timed->check, entry->entry->runner.variant);
}

#define FOR_ENTRIES(entry, timed) FOR_EACH(entry, (timed)->entries, (timed)->planned->entry_count)
