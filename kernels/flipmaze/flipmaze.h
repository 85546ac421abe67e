/* flipmaze: flip rows and columns at a cost of k each, then walk from corner to corner over the
 * visible values. The walk covers every cell, except that on an even-by-even grid it leaves out
 * one cell of its choice whose row + column is odd.
 *
 * The problem is unchanged by transposing, so the kernels call the shorter side's lines "rows".
 * A solution's moves are the mask of those that are flipped. */
#pragma once

#include "kernels/core/problem.h"
#include "kernels/masks/growth.h"

enum { FLIPMAZE_MAX_SHORT_SIDE = 60, FLIPMAZE_MAX_LONG_SIDE = 4096 };

extern const Moves flipmaze_moves;

/* The grid, seen with its shorter side as the rows. */
typedef struct {
    int32_t rows, columns;
    int32_t row_stride, column_stride;
    bool transposed;
    bool leaves_one_out;
} Orientation;

static inline Orientation orient(const Instance *instance) {
    const bool even = instance->rows % 2 == 0 && instance->columns % 2 == 0;
    if (instance->rows > instance->columns) {
        return (Orientation){instance->columns, instance->rows, 1, instance->columns, true, even};
    }
    return (Orientation){instance->rows, instance->columns, instance->columns, 1, false, even};
}

static inline int32_t oriented_cell(Orientation view, int32_t row, int32_t column) {
    return row * view.row_stride + column * view.column_stride;
}

/* One column under a mask. Index 0 leaves it unflipped, and index 1 flips it and pays for that. */
typedef struct {
    int64_t total[2];
    int64_t least_odd[2]; /* the cheapest cell that the walk could leave out */
} ColumnTally;

ALWAYS_INLINE ColumnTally tally_column(const Instance *instance, Orientation view, uint64_t mask,
                                       int32_t column, bool leaves_one_out) {
    ColumnTally tally = {{0, -instance->cost}, {VALUE_LIMIT, VALUE_LIMIT}};
    for (int32_t row = 0; row < view.rows; row++) {
        const int32_t cell = oriented_cell(view, row, column);
        const int64_t up = has_bit(mask, row) ? instance->hidden[cell] : instance->values[cell];
        const int64_t down = has_bit(mask, row) ? instance->values[cell] : instance->hidden[cell];
        tally.total[0] += up;
        tally.total[1] += down;
        if (leaves_one_out && (row + column) % 2 == 1) {
            tally.least_odd[0] = min64(tally.least_odd[0], up);
            tally.least_odd[1] = min64(tally.least_odd[1], down);
        }
    }
    return tally;
}

/* What the column loses by giving up a cell in this orientation, which may be its worse one. */
static inline int64_t tally_loss(const ColumnTally *tally, int32_t flipped) {
    return max64(tally->total[0], tally->total[1]) - tally->total[flipped] +
           tally->least_odd[flipped];
}
