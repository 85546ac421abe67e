/* Lanes: a vector register holds several 64-bit numbers, each in a lane, and one instruction works
 * on all of them. prefix.c scores one mask at a time. Here each lane scores a mask of its own.
 *
 * Invariant: the table is prefix.c's, but stored column by column, so that neighbouring masks lie
 * side by side. Lane l of `norms` belongs to the mask low + l. O(2^N * N / lanes). */
#include "kernels/rectangle/rectangle.h"
#include "kernels/vector/vector.h"

enum { TABLE_BITS = 8, TABLE_SIZE = 1 << TABLE_BITS };

/* For each column, the unpainted less the painted values of rows first..last-1. */
static void add_rows(const Instance *instance, int32_t first, int32_t last, uint64_t mask,
                     int64_t *restrict sums) {
    const int32_t side = instance->rows;
    memset(sums, 0, (size_t)side * sizeof *sums);
    for (int32_t row = first; row < last; row++) {
        const int32_t sign = has_bit(mask, row) ? -1 : 1;
        for (int32_t column = 0; column < side; column++) {
            sums[column] += sign * instance->values[row * side + column];
        }
    }
}

/* Painting one more row doubles the entries. With fewer masks than lanes, the spare lanes repeat
 * the first masks. */
static void fill_table(const Instance *instance, int32_t low_rows, int64_t *table) {
    const int32_t side = instance->rows;
    int64_t unpainted[RECTANGLE_MAX_SIDE];
    add_rows(instance, 0, low_rows, 0, unpainted);
    for (int32_t column = 0; column < side; column++) {
        int64_t *const sums = table + column * TABLE_SIZE;
        sums[0] = unpainted[column];
        for (int32_t row = 0; row < low_rows || 1 << row < LANES_64; row++) {
            const int64_t change = row < low_rows ? 2 * instance->values[row * side + column] : 0;
            for (int32_t low = 0; low < 1 << row; low++) {
                sums[(1 << row) + low] = sums[low] - change;
            }
        }
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t side = instance->rows;
    const int64_t total = total_of(instance);
    const MaskTasks tasks = split_masks(side - 1, TABLE_BITS);
    int64_t *const table = allocate(side * TABLE_SIZE, sizeof *table);
    if (!table) {
        return OUT_OF_MEMORY;
    }
    fill_table(instance, tasks.inner_bits, table);

    for (int64_t task = 0; task < tasks.count; task++) {
        if (!search_takes(search, task, tasks.count)) {
            continue;
        }
        int64_t high[RECTANGLE_MAX_SIDE];
        add_rows(instance, tasks.inner_bits, side, first_mask(tasks, task), high);
        for (int32_t low = 0; low < 1 << tasks.inner_bits; low += LANES_64) {
            VecI64 norms = {0};
            for (int32_t column = 0; column < side; column++) {
                /* Adding a plain number to a vector adds it to every lane. */
                const VecI64 sums = vec_load(table + column * TABLE_SIZE + low) + high[column];
                norms += vec_abs_64(sums);
            }
            /* A lane beats the best score only where this difference is negative. */
            if (vec_any((norms - (total - 2 * search_best(search))) & INT64_MIN)) {
                for (int32_t lane = 0; lane < LANES_64; lane++) {
                    search_offer(search, (total - norms[lane]) / 2,
                                 first_mask(tasks, task) | (uint64_t)(low + lane));
                }
            }
        }
    }
    free(table);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "score several masks at once, one in each lane of a vector register",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "prefix",
};
