/* A slice: the calls that a worker makes in one turn, in pieces, with the core watched between
 * them. */
#pragma once

#include "bench/harness/measure/sample.h"

enum { MOST_PIECES = 32 }; /* of one slice */

typedef struct {
    int64_t calls;
    size_t first; /* input */

    /* Optional */
    CallState state;
    double soft_limit;   /* as take_sample() has it */
    int64_t piece_calls; /* 0 leaves the core unwatched */
    int64_t lead_in;     /* calls on the inputs just before, which warm the core and do not count */
    double piece_seconds; /* as expected; a long piece is watched from within */
    double patience;      /* seconds to wait for a quiet core */
    bool stops_if_shared;
} Slice;

typedef struct {
    double seconds; /* of a call */
    bool is_quiet;
} PieceTime;

typedef struct {
    bool has_failed; /* a call returned false */
    int64_t calls;   /* that were made, after any lead-in */
    Sample sample;   /* their mean */
    PieceTime pieces[MOST_PIECES];
    size_t piece_count;
    double seconds_waited;
    bool is_unwatchable; /* the probe cannot vouch for such calls */
} SliceTimes;

SliceTimes take_slice(Sampler *sampler, Slice slice);

/* The input at which the lead-in starts. */
static inline size_t start_of_slice(const Slice *slice, size_t input_count) {
    return (slice->first + input_count - (size_t)slice->lead_in % input_count) % input_count;
}
