/* rectangle: one player paints rows, then the other paints columns; cells painted exactly once
 * score for the first. Given the rows, the first gets the smaller of each column's painted and
 * unpainted sums, so the answer is (total - least norm) / 2. Every norm has the total's parity.
 *
 * A solution's moves are the mask of painted rows. */
#pragma once

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"
#include "kernels/masks/growth.h"
#include "kernels/masks/tasks.h"

enum { RECTANGLE_MAX_SIDE = 56 };

/* From this side on, a search takes so long that finding the parity floor costs little. */
enum { RECTANGLE_LARGE_SIDE = 28 };

/* Every other row. That is a fair first mask, and the best one for a grid of equal rows. */
#define STRIPES UINT64_C(0x5555555555555555)

extern const Moves rectangle_moves;

/* Turns a mask of reordered rows into one of the rows that they came from. */
static inline uint64_t reordered(uint64_t mask, const uint8_t *source_row) {
    uint64_t painted = 0;
    for (; mask; mask &= mask - 1) {
        painted |= bit(source_row[lowest_bit(mask)]);
    }
    return painted;
}

static inline int64_t total_of(const Instance *instance) {
    int64_t total = 0;
    for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
        total += instance->values[cell];
    }
    return total;
}
