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
