/* What rectangle and flipmaze both reduce to: choose a sign for each row of a matrix, and rate the
 * choice by its norm, the sum over the columns of |signed column sum|.
 *
 * Bit i of a mask negates ("flips") row i. Flipping every row leaves the norm unchanged, so the
 * last row is never flipped. */
#pragma once

#include "kernels/core/memory.h"
#include "kernels/core/variant.h"
#include "kernels/masks/tasks.h"
#include "kernels/vector/vector.h"

enum { MAX_SIGN_ROWS = 64 };

typedef struct {
    int32_t rows, columns;
    int64_t *entries; /* row-major */
} SignMatrix;

static inline bool sign_matrix_allocate(SignMatrix *matrix, int32_t rows, int32_t columns) {
    *matrix = (SignMatrix){rows, columns, allocate((int64_t)rows * columns, sizeof(int64_t))};
    return matrix->entries != NULL;
}

static inline int64_t *sign_row(const SignMatrix *matrix, int32_t row) {
    return matrix->entries + (int64_t)row * matrix->columns;
}

static inline uint64_t with_last_row_unflipped(const SignMatrix *matrix, uint64_t mask) {
    return has_bit(mask, matrix->rows - 1) ? mask ^ (bit(matrix->rows) - 1) : mask;
}

/* sums = the signed sum of rows first..last-1, using -x = ~x + 1. The last vector of columns
 * overlaps the one before. */
static inline void signed_sums(const SignMatrix *matrix, int32_t first, int32_t last, uint64_t mask,
                               int64_t *restrict sums) {
    const int32_t columns = matrix->columns;
    for (int32_t column = 0; columns < LANES_64 && column < columns; column++) {
        sums[column] = 0;
        for (int32_t row = first; row < last; row++) {
            sums[column] += sign_row(matrix, row)[column] * (has_bit(mask, row) ? -1 : 1);
        }
    }
    int64_t flips[MAX_SIGN_ROWS], flipped = 0;
    for (int32_t row = first; row < last; row++) {
        flips[row] = -(int64_t)has_bit(mask, row);
        flipped -= flips[row];
    }
    for (int32_t next = 0; columns >= LANES_64 && next < columns; next += LANES_64) {
        const int32_t column = min32(next, columns - LANES_64);
        Vec sum = (Vec){0} + flipped;
        for (int32_t row = first; row < last; row++) {
            sum += vec_load(sign_row(matrix, row) + column) ^ flips[row];
        }
        vec_store(sums + column, sum);
    }
}

static inline int64_t sum_of(const int64_t *values, int64_t count) {
    int64_t sum = 0;
    for (int64_t index = 0; index < count; index++) {
        sum += values[index];
    }
    return sum;
}

static inline int64_t norm_of(const int64_t *sums, int64_t count) {
    int64_t norm = 0;
    for (int64_t index = 0; index < count; index++) {
        norm += abs64(sums[index]);
    }
    return norm;
}

/* The largest magnitude that a signed sum can have in any of the first `columns` columns. The last
 * vector of columns overlaps the one before. */
static inline int64_t largest_sum_among(const SignMatrix *matrix, int32_t columns) {
    int64_t largest = 0;
    for (int32_t column = 0; columns < LANES_64 && column < columns; column++) {
        int64_t sum = 0;
        for (int32_t row = 0; row < matrix->rows; row++) {
            sum += abs64(sign_row(matrix, row)[column]);
        }
        largest = max64(largest, sum);
    }
    const int64_t large = INT64_C(1) << 52; /* as vec_max_large() needs */
    VecI64 largest_sums = (VecI64){0} + large;
    for (int32_t next = 0; columns >= LANES_64 && next < columns; next += LANES_64) {
        VecI64 sums = (VecI64){0} + large;
        for (int32_t row = 0; row < matrix->rows; row++) {
            sums += vec_abs_64(vec_load(sign_row(matrix, row) + min32(next, columns - LANES_64)));
        }
        largest_sums = vec_max_large(largest_sums, sums);
    }
    for (int32_t lane = 0; lane < LANES_64; lane++) {
        largest = max64(largest, largest_sums[lane] - large);
    }
    return largest;
}

static inline int64_t largest_column_sum(const SignMatrix *matrix) {
    return largest_sum_among(matrix, matrix->columns);
}

/* The link between a fast search for norms and the problem that scores the survivors. */
typedef struct Filter {
    bool maximise;
    /* The worst norm that could still improve on the best score. */
    int64_t (*needed)(const struct Filter *filter);
    /* Receives each mask that reaches it. Returning false abandons the search. */
    bool (*inspect)(struct Filter *filter, uint64_t mask, int64_t norm);
} Filter;
