/* Gray code on threads: gray.c with one pragma. Each step needs the sums of the step before, so it
 * is the tasks that run in parallel: each builds its own sums, and walks its own stretch of masks.
 *
 * Invariant: each task runs on exactly one thread. O(2^N * N / threads). */
#include "kernels/rectangle/rectangle.h"

/* What painting a row adds to the sums, at [row][0], and what unpainting it does, at [row][1]. */
typedef int64_t Steps[RECTANGLE_MAX_SIDE][2][RECTANGLE_MAX_SIDE];

static void fill_steps(const Instance *instance, Steps steps) {
    const int32_t side = instance->rows;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            steps[row][1][column] = 2 * (int64_t)instance->values[row * side + column];
            steps[row][0][column] = -steps[row][1][column];
        }
    }
}

/* Builds the sums from nothing, and returns their norm. */
static int64_t start_sums(const Instance *instance, uint64_t mask, int64_t *sums) {
    const int32_t side = instance->rows;
    int64_t norm = 0;
    for (int32_t column = 0; column < side; column++) {
        int64_t sum = 0;
        for (int32_t row = 0; row < side; row++) {
            sum += (has_bit(mask, row) ? -1 : 1) * instance->values[row * side + column];
        }
        sums[column] = sum;
        norm += abs64(sum);
    }
    return norm;
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t side = instance->rows;
    const int64_t total = total_of(instance);
    const MaskTasks tasks = scalar_tasks(side - 1);
    Steps steps;
    fill_steps(instance, steps);
#pragma omp parallel for num_threads(search->threads) schedule(runtime)
    for (int64_t task = 0; task < tasks.count; task++) {
        if (!search_takes(search, task, tasks.count)) {
            continue;
        }
        _Alignas(64) int64_t sums[RECTANGLE_MAX_SIDE];
        uint64_t mask = first_mask(tasks, task);
        uint64_t best_mask = mask;
        int64_t least_norm = start_sums(instance, mask, sums);
        for (uint64_t count = 1; count < bit(tasks.inner_bits); count++) {
            const int32_t row = lowest_bit(count); /* the one bit in which the next code differs */
            const int64_t *const step = steps[row][has_bit(mask, row)];
            mask ^= bit(row);
            int64_t norm = 0;
            for (int32_t column = 0; column < side; column++) {
                sums[column] += step[column];
                norm += abs64(sums[column]);
            }
            if (norm < least_norm) {
                least_norm = norm;
                best_mask = mask;
            }
        }
        search_offer(search, (total - least_norm) / 2, best_mask);
    }
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "gray, with the masks split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "gray",
    .threaded = true,
    .only_threads = true,
};
