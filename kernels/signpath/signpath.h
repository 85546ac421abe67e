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

double signpath_cells(int64_t rows, int64_t columns);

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

/* Turns the extremes of the row above into those of `row`. */
static inline void roll_row(const Instance *instance, int32_t row, Extremes *extremes) {
    const int32_t columns = instance->columns;
    const int32_t *const values = instance->values + (int64_t)row * columns;
    const uint8_t *const black = instance->black + (int64_t)row * columns;
    Extremes left = {UNREACHABLE, UNREACHABLE};
    for (int32_t column = 0; column < columns; column++) {
        left = enter_cell(extremes[column], left, values[column], black[column]);
        extremes[column] = left;
    }
}

/* Solves the instance by passing one row of extremes down the grid. */
ALWAYS_INLINE Outcome solve_by_rows(const Instance *instance, Search *search,
                                    void (*advance)(const Instance *, int32_t, Extremes *)) {
    Extremes *const extremes = allocate(instance->columns, sizeof *extremes);
    if (!extremes) {
        return OUT_OF_MEMORY;
    }
    start_row(extremes, instance->columns);
    for (int32_t row = 0; row < instance->rows; row++) {
        advance(instance, row, extremes);
    }
    search_offer(search, extremes[instance->columns - 1].greatest, 0);
    free(extremes);
    return SOLVED;
}
