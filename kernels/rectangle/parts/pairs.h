/* The search for the pair of points, one from each half, whose sum has the least norm.
 *
 * Each leaf of the left tree walks down the right tree. Where two leaves' boxes are near, their
 * pairs are screened in bytes, and those that pass are scored exactly.
 *
 * The screen. A column's sum has three parts: the left point, the right point, and all other rows.
 * Each part is rounded on its own, so the three bytes add up to the scaled sum, modulo 256, give or
 * take 1.5. Read as a number from -128 to 127, that total is the smallest in size of all numbers
 * with its remainder. So the sizes of a pair's bytes add up to at most norm / 2^shift + 1.5 * N. */
#pragma once

#include "kernels/rectangle/parts/blocks.h"
#include "kernels/rectangle/parts/kd_tree.h"
#include "kernels/rectangle/parts/method.h"

#define search_pairs PER_ISA(rectangle_search_pairs)

typedef struct {
    Dealer *dealer;
    Block block;
    Steps steps;
    int64_t floor; /* no norm is lower */
    /* A mask scores (total - norm) / 2, and its moves are offered together with `painted`. */
    int64_t total;
    uint64_t painted;
    bool offers_source_rows; /* else the moves are rows of the block's matrix */

    Projection projection;
    KdTree left, right;
    /* The rows outside the halves are as in `base_mask`, but these take every setting. */
    uint64_t base_mask;
    int32_t first_spare_row, spare_rows;
} Pairing;

/* Goes on with the search, on all threads of the dealer's search. True once it is over. */
bool search_pairs(const Pairing *pairing, Turn *turn);
