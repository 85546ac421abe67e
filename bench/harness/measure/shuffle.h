/* The order in which the entries of a case take their turns. */
#pragma once

#include "bench/harness/measure/timed_case.h"

enum { MOST_SLICES = 128 };

typedef struct {
    uint64_t key; /* rises within a round */
    TimedEntry *entry;
} Turn;

/* The key of every turn that comes after a round's slices. */
#define LAST_TURN UINT64_MAX

/* Fills in one turn for each entry. Two programs agree on this shuffle, even where their lists of
 * entries differ. */
void shuffle_turns(const TimedCase *timed, int64_t slice, int64_t slices, Turn *turns);
