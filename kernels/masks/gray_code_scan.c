/* Gray code: consecutive masks differ in one row, so the column sums are updated, not rebuilt.
 *
 * Invariant: sums[j] is column j's signed sum under `mask`. O(columns) per mask. */
#include "kernels/masks/scalar_scan.h"

static int64_t add_and_measure(int64_t *restrict sums, const int64_t *step, int32_t columns) {
    int64_t norm = 0;
    for (int32_t column = 0; column < columns; column++) {
        sums[column] += step[column];
        norm += abs64(sums[column]);
    }
    return norm;
}

Outcome gray_code_scan(const SignMatrix *matrix, Search *search, Sieve *sieve) {
    const int32_t columns = matrix->columns;
    const MaskTasks tasks = split_masks(matrix->rows - 1, SCALAR_TASK_BITS);
    SignMatrix steps; /* row 2i flips row i, row 2i + 1 flips it back */
    int64_t *const sums = allocate(columns, sizeof *sums);
    if (!sums || !sign_matrix_allocate(&steps, 2 * tasks.inner_bits, columns)) {
        free(sums);
        return OUT_OF_MEMORY;
    }
    for (int32_t step = 0; step < steps.rows; step++) {
        for (int32_t column = 0; column < columns; column++) {
            sign_row(&steps, step)[column] =
                (step % 2 ? 2 : -2) * sign_row(matrix, step / 2)[column];
        }
    }

    for (int64_t task; search_claim(search, tasks.count, &task);) {
        uint64_t mask = (uint64_t)task << tasks.inner_bits;
        signed_sums(matrix, 0, matrix->rows, mask, sums);
        int64_t needed = sieve->needed(sieve);
        sift(sieve, &needed, mask, norm_of(sums, columns));
        for (uint64_t count = 1; count < bit(tasks.inner_bits); count++) {
            const int32_t row = lowest_bit(count);
            const int64_t *const step = sign_row(&steps, 2 * row + has_bit(mask, row));
            mask ^= bit(row);
            sift(sieve, &needed, mask, add_and_measure(sums, step, columns));
        }
    }
    free(steps.entries);
    free(sums);
    return SOLVED;
}
