/* signpath: a ball moves right or down, adds each cell's value, and is then negated on a black
 * cell. Negation turns the minimum into the maximum, so both are kept.
 *
 * The start is always white here. A solution has no moves: the path is rebuilt in moves.c. */
#pragma once

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"

/* With the minimum negated, both halves take a maximum, and a black cell just swaps them. */
typedef struct {
    int64_t greatest, negated_least;
} Extremes;

/* No path moves a value by more than 2^59, so this stays below every real value and cannot
 * overflow, whatever is added to it on the way. */
#define UNREACHABLE (-(INT64_C(1) << 61))

extern const Moves signpath_moves;

/* 1 for a black cell, and 0 for a white one. */
static inline uint8_t *black_cells(const Instance *instance) {
    return instance->layers[1];
}

/* Fills the imaginary row above the grid, from which only the start can be entered. */
static inline void start_row(Extremes *row, int32_t columns) {
    row[0] = (Extremes){0, 0};
    for (int32_t column = 1; column < columns; column++) {
        row[column] = (Extremes){UNREACHABLE, UNREACHABLE};
    }
}

static inline Extremes enter_cell(Extremes above, Extremes left, int32_t value, bool black) {
    const int64_t greatest = max64(above.greatest, left.greatest) + value;
    const int64_t negated_least = max64(above.negated_least, left.negated_least) - value;
    /* Arithmetic, since a branch on a random colour is mispredicted half the time. */
    const int64_t swap = (greatest ^ negated_least) & -(int64_t)black;
    return (Extremes){greatest ^ swap, negated_least ^ swap};
}
