/* flipmaze: flip rows and columns at a cost of k each, then walk from corner to corner over the
 * visible values. The walk covers every cell, except that on an even-by-even grid it leaves out
 * one cell of its choice whose row + column is odd.
 *
 * The problem is unchanged by transposing, so the kernels call the shorter side's lines "rows".
 * A solution's moves are the mask of those that are flipped. */
#pragma once

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"
#include "kernels/masks/growth.h"
#include "kernels/masks/tasks.h"

enum { FLIPMAZE_MAX_SHORT_SIDE = 60, FLIPMAZE_MAX_LONG_SIDE = 4096 };

extern const Moves flipmaze_moves;

enum { FLIP_COST };

static inline int64_t flip_cost(const Instance *instance) {
    return instance->parameters[FLIP_COST];
}

/* The visible values are instance->values. */
static inline int32_t *hidden_values(const Instance *instance) {
    return instance->layers[1];
}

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
