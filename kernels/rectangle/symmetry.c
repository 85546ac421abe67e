/* Symmetry: painting exactly the other rows swaps each column's painted and unpainted sums, and so
 * gives the same score. It is enough to try the half of the masks that leave the last row
 * unpainted.
 *
 * Invariant: every mask is either tried, or the complement of one that is. O(2^N * N^2). */
#include "kernels/rectangle/rectangle.h"

static int64_t score_mask(const int32_t *values, int32_t side, uint64_t mask) {
    int64_t painted[RECTANGLE_MAX_SIDE] = {0}, unpainted[RECTANGLE_MAX_SIDE] = {0};
    for (int32_t row = 0; row < side; row++) {
        int64_t *const sums = has_bit(mask, row) ? painted : unpainted;
        for (int32_t column = 0; column < side; column++) {
            sums[column] += values[row * side + column];
        }
    }
    int64_t score = 0;
    for (int32_t column = 0; column < side; column++) {
        score += min64(painted[column], unpainted[column]);
    }
    return score;
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t *const values = instance->values, side = instance->rows;
    const MaskTasks tasks = scalar_tasks(side - 1);
    for (int64_t task = 0; task < tasks.count; task++) {
        if (!search_takes(search, task, tasks.count)) {
            continue;
        }
        for (uint64_t mask = first_mask(tasks, task); mask < first_mask(tasks, task + 1); mask++) {
            search_offer(search, score_mask(values, side, mask), mask);
        }
    }
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "try only half the masks, since a mask and its complement score the same",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = masks_times_cells,
    .builds_on = "row-major",
};
