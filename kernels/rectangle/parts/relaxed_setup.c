/* The order of the rows and the sizes of the steps. Neither can make a bound untrue. */
#include "kernels/rectangle/parts/relaxed.h"

#include "kernels/rectangle/parts/directions.h"

#include <math.h>

/* In units of a typical row's squared length, or of its inverse root for the weights. These gave
 * the fewest steps on random grids of 36 to 48 rows, with and without signs. */
static const double order_damping = 1, step_damping = 0.2, weight_step = 1.4, overshoot = 1.25;

/* The rows that the steps work on. */
typedef struct {
    int32_t rows;
    Square entries;
    Square products; /* the dot product of each pair */
} Rows;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median squared length of a row, less the part that lies along the next row. On a grid of one
 * sign that part is large, but says nothing about how far apart the norms lie. */
static double typical_length(const Rows *matrix) {
    double lengths[RECTANGLE_MAX_SIDE];
    for (int32_t row = 0; row < matrix->rows; row++) {
        const int32_t next = (row + 1) % matrix->rows;
        lengths[row] = matrix->products[row][row] -
                       pow(matrix->products[row][next], 2) / (matrix->products[next][next] + 1);
    }
    qsort(lengths, (size_t)matrix->rows, sizeof *lengths, ascending);
    return fmax(lengths[matrix->rows / 2], 1);
}

/* The inverse of (the rows' dot products + damping), by Gauss-Jordan elimination in place. */
static void invert_products(const Rows *matrix, const uint8_t *order, double damping,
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
static void choose_order(const Rows *matrix, double damping, uint8_t *order) {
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

/* Multiplies the matrix by `mix`. Returns a limit on the total of the entries' rounding errors. */
static double mix_rows(const SignMatrix *matrix, Square mix, Rows *mixed) {
    const int32_t side = matrix->rows;
    double magnitude = 0;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            for (int32_t inner = 0; inner < side; inner++) {
                const double term = (double)sign_row(matrix, row)[inner] * mix[inner][column];
                mixed->entries[row][column] += term;
                magnitude += fabs(term);
            }
        }
    }
    return (side + 2) * 0x1p-53 * magnitude;
}

/* Fills in the rows, and the relaxation's error and mix. Returns a typical row's squared length. */
static double prepare_rows(const SignMatrix *matrix, Relaxed *relaxed, Rows *rows) {
    const int32_t side = matrix->rows;
    Square mix;
    const double small_length = shrink_main_directions(matrix, mix);
    relaxed->is_mixed = small_length > 0;
    relaxed->error = relaxed->is_mixed ? 3 * mix_rows(matrix, mix, rows) : 0;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            if (relaxed->is_mixed) {
                relaxed->mix[column].at[row] = (float)mix[row][column];
            } else {
                rows->entries[row][column] = (double)sign_row(matrix, row)[column];
            }
            relaxed->error += 3 * (2 * side + 17) * 0x1p-24 * fabs(rows->entries[row][column]);
        }
        for (int32_t other = 0; other <= row; other++) {
            rows->products[row][other] = rows->products[other][row] =
                dot(rows->entries[row], rows->entries[other], side);
        }
    }
    return relaxed->is_mixed ? small_length : typical_length(rows);
}

Relaxed *relaxed_open(const SignMatrix *matrix) {
    Relaxed *const relaxed = allocate(1, sizeof *relaxed);
    if (!relaxed) {
        return NULL;
    }
    const int32_t side = matrix->rows;
    memset(relaxed, 0, offsetof(Relaxed, steps));
    Rows rows = {.rows = side};
    const double length = prepare_rows(matrix, relaxed, &rows), step = weight_step / sqrt(length);
    relaxed->side = side;
    relaxed->weight_step = (float)step;
    relaxed->stiffness = (float)(step * step_damping * length);
    choose_order(&rows, order_damping * length, relaxed->source_row);
    for (int32_t cell = 0; cell < side * side; cell++) {
        const int32_t row = cell / side, column = cell % side;
        relaxed->columns[column].at[row] = relaxed->rows[row].at[column] =
            (float)rows.entries[relaxed->source_row[row]][column];
    }
    Square inverse = {0};
    invert_products(&rows, relaxed->source_row, step_damping * length, inverse);
    for (int32_t free_rows = side; free_rows > 0; free_rows--) {
        memset(relaxed->steps[free_rows], 0, (size_t)(free_rows + free_rows % 2) * sizeof(Line));
        for (int32_t row = 0; row < free_rows; row++) {
            for (int32_t other = 0; other < free_rows; other++) {
                relaxed->steps[free_rows][row].at[other] =
                    (float)(inverse[row][other] * overshoot / step);
            }
        }
        remove_row(inverse, free_rows, free_rows - 1);
    }
    return relaxed;
}
