/* A run's results in memory, whether just measured or read from a file. */
#pragma once

#include "bench/harness/results/profile.h"

/* The records of one case stand together in ladder order, and so do those of one variant in it. */
typedef struct {
    json_t *context;
    Record *records;
    size_t count;
    const char *source; /* the file or the program that it came from */
    const char *label;  /* set by label_runs() */

    /* What `profile` and `race` left in the run's folder. */
    Profile profile;
    Record *raced;
    size_t raced_count;
} Results;

static inline Span all_records(const Results *results) {
    return span_of(results->records, results->count);
}
static inline Span raced_records(const Results *results) {
    return span_of(results->raced, results->raced_count);
}
Span problem_records(const Results *results, const char *problem);

/* A string in the context, or "". */
const char *context_text(const Results *results, const char *key);
/* The context's description of a study: its `key`, or with `variant` that variant's entry under
 * the key. Or "". */
const char *study_text(const Results *results, const char *problem, const char *key,
                       const char *variant);
