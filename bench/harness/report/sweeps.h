/* Finding one's way across the cases of a problem. */
#pragma once

#include "bench/harness/results/ladder.h"

/* Cases that differ only in size, smallest first. */
typedef struct {
    Span *cases;
    size_t count;
} Sweep;

/* Empty unless `in_case` is the first of its sweep in the problem, so each is met once. */
Sweep sweep_from(Span problem, Span in_case);

/* For each variant, its rung in each of the cases. */
Grouping rungs_by_variant(const Sweep *sweep);
/* By the rungs' declared operations: whether they follow c^size more closely than size^c. */
bool grows_exponentially(const Group *rungs);
