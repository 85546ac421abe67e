/* Naive: for each mask, for each column, add up both faces over the rows, testing each row's bit.
 * The column then takes its better orientation, unless it is the one that loses a cell.
 *
 * Invariant: `score` counts each column seen so far in its better orientation, and `loss` is the
 * least that leaving out one of their cells would cost. O(2^n * n * m). */
#include "kernels/flipmaze/flipmaze.h"

ALWAYS_INLINE int64_t score_mask(const Instance *instance, Orientation view, uint64_t mask,
                                 bool leaves_one_out) {

    const int64_t cost = flip_cost(instance);
    int64_t score = -cost * __builtin_popcountll(mask), loss = INT64_MAX;
    for (int32_t column = 0; column < view.columns; column++) {
        int64_t kept = 0, flipped = -cost, least_kept = VALUE_LIMIT, least_flipped = VALUE_LIMIT;
        for (int32_t row = 0; row < view.rows; row++) {
            const int32_t cell = oriented_cell(view, row, column);
            const int64_t up =
                has_bit(mask, row) ? hidden_values(instance)[cell] : instance->values[cell];
            const int64_t down =
                has_bit(mask, row) ? instance->values[cell] : hidden_values(instance)[cell];
            kept += up;
            flipped += down;
            if (leaves_one_out && (row + column) % 2 == 1) {
                least_kept = min64(least_kept, up);
                least_flipped = min64(least_flipped, down);
            }
        }
        const int64_t better = max64(kept, flipped);
        score += better;
        loss = min64(loss, min64(better - kept + least_kept, better - flipped + least_flipped));
    }
    return leaves_one_out ? score - loss : score;
}

static Outcome solve(const Instance *instance, Search *search) {
    const Orientation view = orient(instance);
    const MaskTasks tasks = scalar_tasks(view.rows);
    for (int64_t task = 0; task < tasks.count; task++) {
        if (!search_takes(search, task, tasks.count)) {
            continue;
        }
        for (uint64_t mask = first_mask(tasks, task); mask < first_mask(tasks, task + 1); mask++) {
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
