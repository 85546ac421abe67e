/* Figures that come from holding records against each other. */
#pragma once

#include "bench/harness/results/ladder.h"
#include "bench/harness/results/ratio.h"
#include "bench/harness/results/results.h"

/* Sets each timed record's baseline, speed-up and thread efficiency. */
void compare_within_cases(Record *records, size_t count);

/* Keeps these problems and variants, or all where none is named, in the profile and the race too.
 * The variants take the order given, so the first becomes the baseline. */
void select_records(Results *results, const Names *problems, const Names *variants);

/* The same as context_text(), but "clang 14.0.6" for "Debian Clang 14.0.6". */
char *short_text(const Results *run, const char *key);
/* Names each run by its own label, or else by what tells it from the others. */
void label_runs(Results *runs, size_t count);

/* Sets each record's growth figures from the sweep of sizes that it belongs to. */
void fit_growth(Results *results);

static inline Estimate speedup_of(const Record *record) {
    return (Estimate){record->metrics.speedup, record->metrics.speedup_low,
                      record->metrics.speedup_high};
}

/* The earliest single-threaded entry that is not measurably behind the fastest, or NULL. Picking
 * the luckiest among equals would flatter it. */
const Record *winner_of(Span in_case);
