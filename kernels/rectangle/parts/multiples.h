/* Choosing the multiples of shared_part.h, and splitting a column by them. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/rectangle/rectangle.h"

enum { PARTS = 2 };

/* One number for each row. */
typedef struct {
    int64_t at[RECTANGLE_MAX_SIDE];
} Column;

/* One number for each part. */
typedef struct {
    int64_t at[PARTS];
} PerPart;

/* Splits the first `rows` entries of a column, and returns the ratios. */
PerPart split_column(const Column *column, const Column *multiples, int32_t rows, Column *residue);

/* `columns` are those of the grid. */
void choose_multiples(const Column *columns, int32_t side, Column multiples[PARTS]);

static inline double product_of(const Column *first, const Column *second, int32_t rows) {
    double product = 0;
    for (int32_t row = 0; row < rows; row++) {
        product += (double)first->at[row] * (double)second->at[row];
    }
    return product;
}

/* Where the entry of the largest size is. */
static inline int32_t heaviest_row(const Column *column, int32_t rows) {
    int32_t heaviest = 0;
    for (int32_t row = 1; row < rows; row++) {
        heaviest = abs64(column->at[row]) > abs64(column->at[heaviest]) ? row : heaviest;
    }
    return heaviest;
}
