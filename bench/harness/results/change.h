/* What became of one benchmark between two timings, and whether that fails a gate. */
#pragma once

#include "bench/harness/results/ratio.h"

typedef struct {
    Pairing pairing;
    double threshold; /* a fraction */
    bool requires_all;
} Criteria;

typedef struct {
    const Record *older, *newer; /* one of them may be NULL */
    double old_time, new_time;   /* without any waiting for a CPU; NAN if it was not timed */
    Estimate ratio;              /* of the new time to the old */
    double machine_factor;       /* the part of that ratio which a slower machine may explain */
    const char *verdict;
    bool fails;
    bool is_undecided;  /* it passes, but its interval does not rule out a slowdown past the
                           threshold */
    bool wants_samples; /* its interval holds the threshold, and more samples can narrow it */
    bool cores_differ;  /* only one of the two was timed on a quiet core */
    bool is_quiet;      /* both were */
} Change;

/* A change fails if it is surely a slowdown, and its estimate is past the threshold. */
Change judge_change(const Record *older, const Record *newer, Criteria criteria);

/* For a line under a table: how many changes could not be told, and what would help. */
const char *undecided_text(size_t count, Criteria criteria);
