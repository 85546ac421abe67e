/* Prefix and subset sums: the low rows' signed sums are tabulated once, each from a prefix of its
 * mask. The score is (total - norm) / 2, where the norm adds up the columns' |signed sums|. As in
 * symmetry.c, the last row is never painted.
 *
 * Invariant: a column's signed sum is one table entry plus that of the high rows. O(2^N * N). */
#include "kernels/rectangle/rectangle.h"

enum { TABLE_BITS = 8 };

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

/* Each setting extends a shorter prefix of itself by one painted row. */
static void fill_table(const Instance *instance, int32_t low_rows, int64_t *table) {
    const int32_t side = instance->rows;
    add_rows(instance, 0, low_rows, 0, table);
    for (int32_t low = 1; low < 1 << low_rows; low++) {
        const int64_t *const prefix = table + (low & (low - 1)) * side;
        const int32_t *const painted = instance->values + lowest_bit((uint64_t)low) * side;
        for (int32_t column = 0; column < side; column++) {
            table[low * side + column] = prefix[column] - 2 * painted[column];
        }
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t side = instance->rows;
    const int64_t total = total_of(instance);
    const MaskTasks tasks = split_masks(side - 1, TABLE_BITS);
    int64_t *const table = allocate(side << tasks.inner_bits, sizeof *table);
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
        for (int32_t low = 0; low < 1 << tasks.inner_bits; low++) {
            int64_t norm = 0;
            for (int32_t column = 0; column < side; column++) {
                norm += abs64(high[column] + table[low * side + column]);
            }
            search_offer(search, (total - norm) >> 1, first_mask(tasks, task) | (uint64_t)low);
        }
    }
    free(table);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "look up the sums of the first rows in a table",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "symmetry",
};
