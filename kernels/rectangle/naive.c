/* Naive: for each mask, for each column, add up the rows, testing each row's bit.
 *
 * Invariant: `score` is the first player's take from the columns seen so far. O(2^N * N^2). */
#include "kernels/masks/sign_matrix.h"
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

Outcome rectangle_naive_worker(const void *instance, Search *search) {
    const Instance *const grid = instance;
    const MaskTasks tasks = split_masks(grid->rows, SCALAR_TASK_BITS);
    for (int64_t task; search_claim(search, tasks.count, &task);) {
        Solution best = {.score = NO_SCORE};
        for (uint64_t inner = 0; inner < bit(tasks.inner_bits); inner++) {
            const uint64_t mask = (uint64_t)task << tasks.inner_bits | inner;
            const int64_t score = score_mask(grid->values, grid->rows, mask);
            if (score > best.score) {
                best = (Solution){score, mask};
            }
        }
        search_offer(search, best.score, best.moves);
    }
    return SOLVED;
}

static Outcome solve(const Instance *instance, Search *search) {
    return rectangle_naive_worker(instance, search);
}

const Variant VARIANT = {
    .idea = "every mask, every column, every row",
    .solve = solve,
    .operations = masks_times_cells,
};
