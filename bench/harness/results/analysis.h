/* Figures that come from holding records against each other. */
#pragma once

#include "bench/harness/results/ladder.h"

/* Sets each timed record's baseline, speed-up and thread efficiency. */
void compare_within_case(Record *records, size_t count);

/* Keeps these problems and variants, or all where none is named. The variants take the order given,
 * so the first becomes the baseline. */
void select_records(Results *results, const Names *problems, const Names *variants);

/* Names each run by its own label, or else by what tells it from the others. */
void label_runs(Results *runs, size_t count);

/* Sets each record's growth figures from the sweep of sizes that it belongs to. */
void fit_growth(Results *results);

static inline Estimate speedup_of(const Record *record) {
    return (Estimate){record->metrics.speedup, record->metrics.speedup_low,
                      record->metrics.speedup_high};
}

/* How many times as fast `fast` was: paired where both have samples, else without an interval. */
Estimate sampled_ratio(const Record *slow, const Record *fast);

/* The same, with an interval that is meant to hold on the next run too. */
Estimate speedup_over(const Record *slow, const Record *fast);

/* The fraction by which a machine may move a time between two runs. It is never estimated from the
 * changes themselves, which would excuse real ones. */
#define MACHINE_DRIFT 0.05

/* The ratio of two times that were taken apart. */
Estimate unpaired_ratio(const Record *top, const Record *bottom, double drift);

/* The earliest single-threaded entry that is not measurably behind the fastest, or NULL. Picking
 * the luckiest among equals would flatter it. */
const Record *winner_of(Span in_case);

/* Then its time is mostly the timing loop's, and no ratio with it has an interval. */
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
