/* The rounds of one case. Each gives every entry a fresh process and times it once, in slices that
 * are shuffled among the others', so that whatever disturbs the machine disturbs them all. */
#pragma once

#include "bench/harness/measure/forecast.h"
#include "bench/harness/measure/method.h"

typedef struct {
    const Entry *entry;
    Probe probe;
    Sample estimate; /* of a call, while calibrating */
    int64_t calls;   /* in each sample */
    Sample *samples; /* one for each round; NULL for an entry that is not timed */
    Worker worker;
    double seconds_spent; /* in this round */
    int64_t calls_made;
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
    double work, bytes; /* of a mean input */
    double bandwidth;   /* bytes a second of plain reading, at this pool's size */
} TimedCase;

/* Called before each slice of a sample. `turn` rises within a round. */
typedef struct {
    void (*before_slice)(void *state, const TimedCase *timed, uint64_t turn);
    void *state;
    bool case_by_case; /* all rounds of a case in a row, on the first CPU */
} Observer;

/* Probes every entry, and sets how many calls make a sample. */
void calibrate(TimedCase *timed, Forecast *forecast);

/* A stall during calibration leaves an entry so few calls that its cold start outweighs them. So
 * after each early round, one whose median is far from its estimate gets a new number. */
void recalibrate(TimedCase *timed);

/* After an interrupt, the round does not count. */
void run_round(TimedCase *timed, Observer observer);

void blame_for_time_out(TimedCase *timed, const TimedEntry *entry);

static inline bool is_timed(const TimedCase *timed, const TimedEntry *entry) {
    return entry->samples && !fault_of(&timed->check, entry->entry->runner.variant);
}

#define FOR_ENTRIES(entry, timed) FOR_EACH(entry, (timed)->entries, (timed)->planned->entry_count)
