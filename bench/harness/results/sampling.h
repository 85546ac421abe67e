/* Taking more samples until a gate's answer is clear, for `compare` and for `try --threshold`. */
#pragma once

#include "bench/harness/results/record.h"

typedef struct {
    /* Whether any change wants samples at this look, which risk_at_look() explains. */
    bool (*wants_samples)(void *state, size_t look);
    /* Times those again, and adds the samples. False if that cannot go on. */
    bool (*add_samples)(void *state);
    void *state;
} Sampling;

/* Goes on for up to 30 seconds, or three times as long as the first samples took. Returns the
 * number of the last look, by which the changes must then be judged. */
size_t sample_until_decided(Sampling sampling, double first_seconds);

/* Gives the records the samples of a later timing. A fault replaces a record's samples. */
void merge_samples(Record *records, size_t count, Span more);
