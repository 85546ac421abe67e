/* Naive on threads: naive.c with one pragma. The masks do not depend on each other, and the threads
 * share only the best score, which is read far more often than it is written.
 *
 * Invariant: each task runs on exactly one thread. O(2^N * N^2 / threads). */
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
#pragma omp parallel for num_threads(search->threads) schedule(runtime)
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
    .idea = "naive, with the masks split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = masks_times_cells,
    .builds_on = "naive",
    .threaded = true,
    .only_threads = true,
};
