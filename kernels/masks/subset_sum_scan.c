/* Subset sums: a mask's column sums are one table row plus the sums of its high rows.
 *
 * Invariant: table[low] is the signed sum of the lowest rows under the setting `low`, and `high`
 * that of all other rows. O(columns) per mask. */
#include "kernels/masks/scalar_scan.h"

enum { TABLE_BITS = 8 };

/* Each setting extends a shorter prefix of itself by one flip. */
static void fill_table(const SignMatrix *matrix, int32_t table_bits, SignMatrix *table) {
    signed_sums(matrix, 0, table_bits, 0, sign_row(table, 0));
    for (int32_t low = 1; low < table->rows; low++) {
        const int64_t *const prefix = sign_row(table, low & (low - 1));
        const int64_t *const flipped = sign_row(matrix, lowest_bit((uint64_t)low));
        for (int32_t column = 0; column < matrix->columns; column++) {
            sign_row(table, low)[column] = prefix[column] - 2 * flipped[column];
        }
    }
}

Outcome subset_sum_scan(const SignMatrix *matrix, Search *search, Sieve *sieve) {
    const int32_t columns = matrix->columns;
    const MaskTasks tasks = split_masks(matrix->rows - 1, TABLE_BITS);
    SignMatrix table;
    int64_t *const high = allocate(columns, sizeof *high);
    if (!high || !sign_matrix_allocate(&table, (int32_t)bit(tasks.inner_bits), columns)) {
        free(high);
        return OUT_OF_MEMORY;
    }
    fill_table(matrix, tasks.inner_bits, &table);

    for (int64_t task; search_claim(search, tasks.count, &task);) {
        const uint64_t first_mask = (uint64_t)task << tasks.inner_bits;
        signed_sums(matrix, tasks.inner_bits, matrix->rows, first_mask, high);
        int64_t needed = sieve->needed(sieve);
        for (int32_t low = 0; low < table.rows; low++) {
            const int64_t *const low_sums = sign_row(&table, low);
            int64_t norm = 0;
            for (int32_t column = 0; column < columns; column++) {
                norm += abs64(high[column] + low_sums[column]);
            }
            sift(sieve, &needed, first_mask | (uint64_t)low, norm);
        }
    }
    free(table.entries);
    free(high);
    return SOLVED;
}
