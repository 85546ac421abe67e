/* Naive: for each mask, for each column, add up both faces over the rows, testing each row's bit.
 *
 * Invariant: `score` counts each column seen so far in its better orientation, and `loss` is the
 * least that leaving out one of their cells would cost. O(2^n * n * m). */
#include "kernels/flipmaze/flipmaze.h"
#include "kernels/masks/sign_matrix.h"

ALWAYS_INLINE int64_t score_mask(const Instance *instance, Orientation view, uint64_t mask,
                                 bool leaves_one_out) {
    int64_t score = -(int64_t)instance->cost * __builtin_popcountll(mask);
    int64_t loss = INT64_MAX;
    for (int32_t column = 0; column < view.columns; column++) {
        const ColumnTally tally = tally_column(instance, view, mask, column, leaves_one_out);
        score += max64(tally.total[0], tally.total[1]);
        loss = min64(loss, min64(tally_loss(&tally, 0), tally_loss(&tally, 1)));
    }
    return leaves_one_out ? score - loss : score;
}

static Outcome solve(const Instance *instance, Search *search) {
    const Orientation view = orient(instance);
    const MaskTasks tasks = split_masks(view.rows, SCALAR_TASK_BITS);
    for (int64_t task; search_claim(search, tasks.count, &task);) {
        for (uint64_t inner = 0; inner < bit(tasks.inner_bits); inner++) {
            const uint64_t mask = (uint64_t)task << tasks.inner_bits | inner;
            const int64_t score = view.leaves_one_out ? score_mask(instance, view, mask, true)
                                                      : score_mask(instance, view, mask, false);
            search_offer(search, score, mask);
        }
    }
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "every mask, every column, every row",
    .solve = solve,
    .operations = masks_times_cells,
};
