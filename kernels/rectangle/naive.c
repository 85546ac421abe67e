/* Naive: for each mask, for each column, add up the rows, testing each row's bit.
 *
 * Invariant: `score` is the first player's take from the columns seen so far. O(2^N * N^2). */
#include "kernels/rectangle/rectangle.h"

static int64_t score_mask(const int32_t *values, int32_t side, uint64_t mask) {
    int64_t score = 0;
    for (int32_t column = 0; column < side; column++) {
        int64_t painted = 0, unpainted = 0;
        for (int32_t row = 0; row < side; row++) {
            if (has_bit(mask, row)) {
                painted += values[row * side + column];
            } else {
                unpainted += values[row * side + column];
            }
        }
        score += min64(painted, unpainted);
    }
    return score;
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t *const values = instance->values, side = instance->rows;
    const MaskTasks tasks = scalar_tasks(side);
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
    .idea = "try every set of rows, and add up each column anew",
    .kind = PLAIN_LOOP,
    .solve = solve,
    .operations = masks_times_cells,
};
