/* A case as a ladder: each variant's widest build, with the rung that it builds on. */
#pragma once

#include "bench/harness/results/results.h"

typedef struct {
    const Record *record;
    const Record *base; /* NULL where none is declared, or it was not timed */
} Rung;

/* Release with free(rungs). */
typedef struct {
    Rung *rungs;
    size_t count;
} Ladder;

/* Threads are a step of their own, so they never get another idea's credit: a variant that only
 * adds threads stands here with its largest team, and any other stands alone and then again with
 * its team. */
Ladder ladder_of(Span in_case);

/* The variant's widest build with its fewest threads, or NULL if it was not timed. */
const Record *find_rung(Span in_case, const char *variant);
bool is_rung(Span in_case, const Record *record);

/* The record that differs from this one by a single step, or NULL. */
const Record *base_of(Span in_case, const Record *record);

/* The same build with the most threads. */
const Record *largest_team(Span in_case, const Record *record);

/* Whether it can win on one thread. A variant that only adds threads is then just its base. */
static inline bool is_serial(const Record *record) {
    return record->fate == TIMED && record->threads == 1 && !record->only_threads;
}
