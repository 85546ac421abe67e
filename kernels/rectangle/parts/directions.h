/* The directions in which the signed sums spread most: a rough principal component analysis. They
 * only steer a search, so their rounding errors cannot make an answer wrong. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/rectangle/rectangle.h"

typedef struct {
    uint64_t negative_columns; /* the signs of the direction's components */
    double variance;           /* of the signed sums along it, over all masks */
} Direction;

/* Finds `count` directions, roughly in order of variance. */
void find_directions(const SignMatrix *matrix, int32_t count, Direction *directions);

/* The relaxation may add two columns to the grid. */
enum { MOST_COLUMNS = RECTANGLE_MAX_SIDE + 2 };

typedef double Row[MOST_COLUMNS];
typedef Row Square[RECTANGLE_MAX_SIDE];

static inline double dot(const Row first, const Row second, int32_t columns) {
    double sum = 0;
    for (int32_t column = 0; column < columns; column++) {
        sum += first[column] * second[column];
    }
    return sum;
}

/* Where a few directions dwarf the others, finds a matrix `mix` that shrinks just those: the
 * product of the square matrix and `mix` spreads more evenly. No column of `mix` is longer than 1.
 * Returns the squared length of a typical row without those directions, or 0 if none needs
 * shrinking. */
double shrink_main_directions(const SignMatrix *matrix, Square mix);
