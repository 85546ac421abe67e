/* Whether each column of a grid is nearly level, but for one jump or two. That only decides who
 * starts in a race, so a wrong guess costs time, and never an answer. */
#pragma once

#include "kernels/rectangle/rectangle.h"

/* After a spike, as on a heavy diagonal, a column comes straight back. After a step it does not. */
typedef enum { SPIKES, STEPS, OTHER_JUMPS } Jumps;

/* A rise is a value less the one above it. With k equal jumps among small rises, the squared sum of
 * their squares is about k times the sum of their fourth powers. The two rises of a spike multiply
 * to minus a square. */
static inline Jumps find_jumps(const Instance *instance) {
    const int32_t side = instance->rows;
    const int32_t *const values = instance->values;
    double squares = 0;
    double fourth_powers = 0;
    double products = 0;
    for (int32_t cell = side; cell + side < side * side; cell++) {
        const double rise = values[cell] - values[cell - side];
        squares += rise * rise;
        fourth_powers += (rise * rise) * (rise * rise);
        products += rise * (values[cell + side] - values[cell]);
    }
    const double jumps_a_column = squares * squares / (fourth_powers + 1) / side;
    if (jumps_a_column < 0.3 || jumps_a_column > 3) {
        return OTHER_JUMPS;
    }
    return products < -squares / 4 ? SPIKES : STEPS;
}
