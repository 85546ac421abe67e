/* The one way from two timings to their ratio, and what that ratio shows. */
#pragma once

#include "bench/harness/results/record.h"

/* The most by which a neighbour on the same core slows code. */
#define NEIGHBOURS_FACTOR 2.0

/* How two timings were taken. */
typedef struct {
    enum { SAME_RUN, INTERLEAVED_PROGRAMS, SEPARATE_RUNS } kind;
    double drift;       /* the fraction by which anything but the code may have moved the ratio */
    double quiet_drift; /* the same, where both were timed on a quiet core */
    size_t look;        /* as risk_at_look() has it */
} Pairing;

/* The drift is never estimated from the changes themselves, which would excuse real ones. Between
 * two programs it stands for their alignment and memory layout, which no interleaving cancels. */
extern const Pairing same_run, interleaved_programs, separate_runs;

/* The top time over the bottom one. It has a 95% interval only where samples support one. Where
 * only one of the two is quiet, it takes that one's times on the shared core. */
Estimate time_ratio(const Record *top, const Record *bottom, Pairing pairing);

static inline Estimate speedup_over(const Record *slow, const Record *fast) {
    return time_ratio(slow, fast, same_run);
}

/* Then its time is mostly the timing loop's. */
static inline bool is_near_overhead(const Record *record) {
    return record->metrics.real_time < 3 * record->metrics.loop_overhead;
}

#define NARROW 0.05

/* What a speed-up's interval shows. It shows "no difference" only if it lies within `narrow`, a
 * fraction, of 1. */
const char *verdict_of(Estimate speedup, double narrow);

static inline bool holds_one(Estimate ratio) {
    return ratio.low <= 1 && ratio.high >= 1;
}
