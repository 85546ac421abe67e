/* Naive: for each mask, for each column, add up both faces over the rows, testing each row's bit.
 * The column then takes its better orientation, unless it is the one that loses a cell.
 *
 * Invariant: `score` counts each column seen so far in its better orientation, and `loss` is the
 * least that leaving out one of their cells would cost. O(2^n * n * m). */
#include "kernels/flipmaze/flipmaze.h"

/* Index 0 leaves the column unflipped, and index 1 flips it and pays for that. */
typedef struct {
    int64_t total[2];
    int64_t least_odd[2]; /* the cheapest cell that the walk could leave out */
} Column;

ALWAYS_INLINE Column add_column(const Instance *instance, Orientation view, uint64_t mask,
                                int32_t column, bool leaves_one_out) {
    const int32_t *const visible = instance->values, *const hidden = hidden_values(instance);
    Column sums = {{0, -flip_cost(instance)}, {VALUE_LIMIT, VALUE_LIMIT}};
    for (int32_t row = 0; row < view.rows; row++) {
        const int32_t cell = oriented_cell(view, row, column);
        const int64_t up = has_bit(mask, row) ? hidden[cell] : visible[cell],
                      down = has_bit(mask, row) ? visible[cell] : hidden[cell];
        sums.total[0] += up;
        sums.total[1] += down;
        if (leaves_one_out && (row + column) % 2 == 1) {
            sums.least_odd[0] = min64(sums.least_odd[0], up);
            sums.least_odd[1] = min64(sums.least_odd[1], down);
        }
    }
    return sums;
}

ALWAYS_INLINE int64_t score_mask(const Instance *instance, Orientation view, uint64_t mask,
                                 bool leaves_one_out) {
    int64_t score = -flip_cost(instance) * __builtin_popcountll(mask), loss = INT64_MAX;
    for (int32_t column = 0; column < view.columns; column++) {
        const Column sums = add_column(instance, view, mask, column, leaves_one_out);
        const int64_t better = max64(sums.total[0], sums.total[1]);
        score += better;
        loss = min64(loss, better - max64(sums.total[0] - sums.least_odd[0],
                                          sums.total[1] - sums.least_odd[1]));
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
    .idea = "try every set of rows, and add up each column anew",
    .kind = PLAIN_LOOP,
    .solve = solve,
    .operations = masks_times_cells,
};
