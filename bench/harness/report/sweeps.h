/* Finding one's way across the cases of a problem. */
#pragma once

#include "bench/harness/results/ladder.h"

/* Cases that differ only in size, smallest first. Release with free(cases). */
typedef struct {
    Span *cases;
    size_t count;
} Sweep;

/* Empty unless `in_case` is the first of its sweep in the problem, so each is met once. */
Sweep sweep_from(Span problem, Span in_case);

Names variants_in(Span span);
