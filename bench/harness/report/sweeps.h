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

/* By the variant's declared operations: whether they follow c^size more closely than size^c. */
bool grows_exponentially(const Sweep *sweep, const char *variant);

Names variants_in(Span span);
