/* How far a floating output may be from the reference's.
 *
 * Right code rounds in other places than the reference, so some error is fair. How much depends on
 * the input: a sum whose terms cancel keeps their error, but not their size. Unless the exercise
 * calls gb_tolerance(), the reference is asked. It runs once with every result rounded up and once
 * rounded down, and those two bracket its own error. A reference that calls the math library, or
 * computes in a wider type, hardly notices that. So it also runs with its inputs nudged, which
 * shows how much the task itself magnifies an error in the last place. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

/* The outputs for one input, whose parts have the same types and lengths on both sides. */
typedef struct {
    const void *input;
    const Outputs *expected, *actual;
    double **slack; /* for each element of each part, once the reference has been asked */

    /* The first element that is too far off, and what it was allowed */
    size_t part, element;
    double allowed;
} Comparison;

/* If not, it notes where. */
bool is_within_tolerance(Comparison *comparison);

/* Whether asking the reference could excuse the difference that was noted. */
bool may_be_rounding(const Comparison *comparison);

/* Asks the reference about each, and returns the first that still differs, or NULL. */
Comparison *first_beyond_rounding(const Exercise *exercise, Comparison *doubts, size_t count);

/* The name of an output that is not all zeros, but for which gb_tolerance() would let zeros pass.
 */
const char *output_that_zeros_match(const Outputs *expected);
