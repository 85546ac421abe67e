/* Regular floor plans, on which a search for cuts has the furthest to go. */
#pragma once

#include "tests/kernels/solving.h"

typedef enum { SERPENTINE, RINGS, COMB, PILLARS, PLAN_COUNT } FloorPlan;

static const char *const plan_names[] = {"serpentine", "rings", "comb", "pillars"};

/* Passages are `width` cells wide. */
static inline bool is_wall_in(FloorPlan plan, const Instance *lab, int32_t width, int32_t row,
                              int32_t column) {
    const int32_t pitch = width + 1;
    const int32_t depth =
        min32(min32(row, lab->rows - 1 - row), min32(column, lab->columns - 1 - column));
    switch (plan) {
    case SERPENTINE:
        return row % pitch == width &&
               (row / pitch % 2 ? column >= width : column < lab->columns - width);
    case RINGS: /* with doors at the top and the bottom in turn */
        return depth % pitch == width &&
               !(column >= lab->columns / 2 && column < lab->columns / 2 + width &&
                 (row < lab->rows / 2) == (depth / pitch % 2 == 0));
    case COMB:
        return row >= width && column % pitch == width;
    default:
        return row % pitch == width && column % pitch == width;
    }
}

/* `changes` cells then turn from wall to empty or back. */
static inline Instance *draw_plan(FloorPlan plan, int32_t rows, int32_t columns, int32_t width,
                                  int32_t viruses, int32_t changes, uint64_t *random) {
    Instance *const lab = instance_create(find_problem("lab"), rows, columns);
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        lab->values[cell] = is_wall_in(plan, lab, width, cell / columns, cell % columns);
    }
    for (; changes > 0; changes--) {
        lab->values[random_between(random, 0, rows * columns - 1)] ^= 1;
    }
    for (; viruses > 0; viruses--) {
        lab->values[random_between(random, 0, rows * columns - 1)] = 2;
    }
    return lab;
}
