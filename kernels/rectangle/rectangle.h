/* rectangle: one player paints rows, then the other paints columns; cells painted exactly once
 * score for the first. Given the rows, the first gets the smaller of each column's painted and
 * unpainted sums, so the answer is (total - least norm) / 2.
 *
 * A solution's moves are the mask of painted rows. */
#pragma once

#include "kernels/core/problem.h"
#include "kernels/masks/growth.h"

enum { RECTANGLE_MAX_SIDE = 48 };

extern const Moves rectangle_moves;

/* The naive search, over whichever tasks it can claim. */
Outcome rectangle_naive_worker(const void *instance, Search *search);
