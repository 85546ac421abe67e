/* Whether a grid looks like independent random values around 0. That only shares out a race's
 * turns, so a wrong guess costs time, and never an answer. */
#pragma once

#include "kernels/rectangle/rectangle.h"

/* Two random rows are nearly at right angles: their squared cosine is 1 / N on average. Each row is
 * held against the two before it, since in a chessboard of 0 and 1 the next row is at right angles
 * too. And no value stands out: the kurtosis, the mean fourth power over the squared mean square,
 * is 1.8 for uniform values and 3 for normal ones. */
static inline bool looks_like_noise(const Instance *instance) {
    enum { GAPS = 2 };
    const int32_t side = instance->rows;
    double squared_cosines[GAPS] = {0};
    double squares = 0;
    double fourth_powers = 0;
    double lengths[RECTANGLE_MAX_SIDE]; /* squared */
    for (int32_t row = 0; row < side; row++) {
        const int32_t *const values = instance->values + row * side;
        double length = 1e-9;
        double products[GAPS] = {0};
        for (int32_t column = 0; column < side; column++) {
            const double value = values[column];
            length += value * value;
            fourth_powers += (value * value) * (value * value);
            for (int32_t gap = 1; gap <= GAPS; gap++) {
                products[gap - 1] += row >= gap ? value * values[column - gap * side] : 0;
            }
        }
        for (int32_t gap = 1; gap <= GAPS && gap <= row; gap++) {
            squared_cosines[gap - 1] +=
                products[gap - 1] * products[gap - 1] / (length * lengths[row - gap]);
        }
        squares += length;
        lengths[row] = length;
    }
    return squared_cosines[0] < 2.2 && squared_cosines[1] < 3 &&
           fourth_powers * side * side < 4 * squares * squares;
}
