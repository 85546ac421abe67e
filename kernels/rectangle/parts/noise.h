/* Whether a grid looks like independent random values around 0. That only shares out a race's
 * turns, so a wrong guess costs time, and never an answer. */
#pragma once

#include "kernels/rectangle/rectangle.h"

/* Two random rows are nearly at right angles: their squared cosine is 1 / N on average. And no
 * value stands out: the kurtosis, the mean fourth power over the squared mean square, is 1.8 for
 * uniform values and 3 for normal ones. */
static inline bool looks_like_noise(const Instance *instance) {
    const int32_t side = instance->rows;
    double squared_cosines = 0;
    double squares = 0;
    double fourth_powers = 0;
    double previous_length = 1;
    for (int32_t row = 0; row < side; row++) {
        const int32_t *const values = instance->values + row * side;
        double length = 1e-9; /* squared */
        double product = 0;
        for (int32_t column = 0; column < side; column++) {
            const double value = values[column];
            length += value * value;
            fourth_powers += (value * value) * (value * value);
            product += row > 0 ? value * values[column - side] : 0;
        }
        squared_cosines += product * product / (length * previous_length);
        squares += length;
        previous_length = length;
    }
    return squared_cosines < 2.2 && fourth_powers * side * side < 4 * squares * squares;
}
