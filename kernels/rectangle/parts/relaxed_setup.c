/* The order of the rows and the sizes of the steps. Neither can make a bound untrue. */
#include "kernels/rectangle/parts/relaxed.h"

#include <math.h>

/* In units of a typical row's squared length, or of its inverse root for the weights. These gave
 * the fewest steps on random grids of 36 to 48 rows, with and without signs. */
static const double order_damping = 1, step_damping = 0.2, weight_step = 1.4, overshoot = 1.25;

/* The inverse of (the rows' dot products + damping), by Gauss-Jordan elimination in place. */
static void invert_products(const RelaxedRows *matrix, const uint8_t *order, double damping,
                            Square inverse) {
    const int32_t side = matrix->rows;
    for (int32_t cell = 0; cell < side * side; cell++) {
        const int32_t row = cell / side, other = cell % side;
        inverse[row][other] =
            matrix->products[order[row]][order[other]] + (row == other ? damping : 0);
    }
    for (int32_t pivot = 0; pivot < side; pivot++) {
        const double scale = 1 / inverse[pivot][pivot];
        inverse[pivot][pivot] = 1;
        for (int32_t column = 0; column < side; column++) {
            inverse[pivot][column] *= scale;
        }
        for (int32_t row = 0; row < side; row++) {
            const double factor = row == pivot ? 0 : inverse[row][pivot];
            inverse[row][pivot] -= factor;
            for (int32_t column = 0; column < side; column++) {
                inverse[row][column] -= factor * inverse[pivot][column];
            }
        }
    }
}

/* Turns it into the inverse for the other rows alone: the Schur complement. */
static void remove_row(Square inverse, int32_t side, int32_t removed) {
    for (int32_t row = 0; row < side; row++) {
        const double factor =
            row == removed ? 0 : inverse[row][removed] / inverse[removed][removed];
        for (int32_t column = 0; column < side; column++) {
            inverse[row][column] -= factor * inverse[removed][column];
        }
    }
}

/* The row to decide next is the one that the other free rows can least make up for. That is the
 * one with the smallest entry on the inverse's diagonal. It about halves the nodes. */
static void choose_order(const RelaxedRows *matrix, double damping, uint8_t *order) {
    const int32_t side = matrix->rows;
    for (int32_t row = 0; row < side; row++) {
        order[row] = (uint8_t)row;
    }
    Square inverse = {0};
    invert_products(matrix, order, damping, inverse);
    for (int32_t free_rows = side; free_rows > 1; free_rows--) {
        int32_t best = 0;
        for (int32_t place = 1; place < free_rows; place++) {
            best = inverse[order[place]][order[place]] < inverse[order[best]][order[best]] ? place
                                                                                           : best;
        }
        const uint8_t row = order[best];
        order[best] = order[free_rows - 1];
        order[free_rows - 1] = row;
        remove_row(inverse, side, row);
    }
}

/* Rounds the matrix to floats, with the rows in the order in which they are to be decided. */
static void copy_rows(const RelaxedRows *rows, Relaxed *relaxed) {
    const double roundings = 3 * (2 * rows->columns + 20) * 0x1p-24;
    relaxed->error = 3 * rows->error;
    for (int32_t column = 0; column < rows->columns; column++) {
        for (int32_t row = 0; row < rows->rows; row++) {
            const double entry = rows->entries[relaxed->source_row[row]][column];
            *entry_at(relaxed->columns, column, row) = (float)entry;
            *entry_at(relaxed->rows, row, column) = (float)entry;
            relaxed->error += roundings * fabs(entry);
        }
        for (int32_t row = 0; row < rows->rows && rows->is_mixed; row++) {
            *entry_at(relaxed->mix, column, row) = (float)rows->mix[row][column];
        }
        for (int32_t part = 0; part < PARTS; part++) {
            relaxed->ratios[part].at[column] = (float)rows->ratios[part][column];
            relaxed->error_of_total[part] += roundings * fabs(rows->ratios[part][column]);
        }
    }
}

static int32_t room_for(int32_t lines, int32_t length) {
    return (lines + lines % 2) * vectors_for(length);
}

static Lines take_room(VecF32 **next, int32_t lines, int32_t length) {
    const Lines taken = {.vectors = *next, .stride = vectors_for(length)};
    *next += room_for(lines, length);
    return taken;
}

/* All its matrices hold zeros. */
static Relaxed *allocate_relaxed(int32_t side, int32_t width) {
    int32_t vectors = room_for(side, side) + room_for(side, width) + room_for(width, side);
    for (int32_t free_rows = 1; free_rows <= side; free_rows++) {
        vectors += room_for(free_rows, free_rows);
    }
    const size_t bytes = sizeof(Relaxed) + (size_t)vectors * sizeof(VecF32);
    Relaxed *const relaxed = allocate(1, bytes);
    if (!relaxed) {
        return NULL;
    }
    memset(relaxed, 0, bytes);
    VecF32 *next = relaxed->storage;
    relaxed->mix = take_room(&next, side, side);
    relaxed->rows = take_room(&next, side, width);
    relaxed->columns = take_room(&next, width, side);
    for (int32_t free_rows = 1; free_rows <= side; free_rows++) {
        relaxed->steps[free_rows] = take_room(&next, free_rows, free_rows);
    }
    return relaxed;
}

Relaxed *relaxed_open(const RelaxedRows *rows) {
    Relaxed *const relaxed = allocate_relaxed(rows->rows, rows->columns);
    if (!relaxed) {
        return NULL;
    }
    const int32_t side = rows->rows;
    const double length = rows->length;
    const double step = weight_step / sqrt(length);
    relaxed->side = side;
    relaxed->width = rows->columns;
    relaxed->is_mixed = rows->is_mixed;
    relaxed->stiffness = (float)(step * step_damping * length);
    for (int32_t column = 0; column < rows->columns; column++) {
        relaxed->weight_steps.at[column] = (float)(step * rows->paces[column]);
    }
    choose_order(rows, order_damping * length, relaxed->source_row);
    copy_rows(rows, relaxed);
    Square inverse = {0};
    invert_products(rows, relaxed->source_row, step_damping * length, inverse);
    for (int32_t free_rows = side; free_rows > 0; free_rows--) {
        for (int32_t row = 0; row < free_rows; row++) {
            for (int32_t other = 0; other < free_rows; other++) {
                *entry_at(relaxed->steps[free_rows], row, other) =
                    (float)(inverse[row][other] * overshoot / step);
            }
        }
        remove_row(inverse, free_rows, free_rows - 1);
    }
    return relaxed;
}
