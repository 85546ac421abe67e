#include "kernels/rectangle/parts/relaxed_rows.h"

#include <math.h>

/* A penalty column's length, in lengths of a typical row, and its pace. So long a column holds the
 * total well, but its weight must move slowly. On Zen 3, lengths from 40 to 200 did about as well.
 */
static const double penalty_length = 100, penalty_pace = 1.0 / 400;

static void find_products(RelaxedRows *matrix) {
    for (int32_t row = 0; row < matrix->rows; row++) {
        Row paced;
        for (int32_t column = 0; column < matrix->columns; column++) {
            paced[column] = matrix->entries[row][column] * matrix->paces[column];
        }
        for (int32_t other = 0; other <= row; other++) {
            matrix->products[row][other] = matrix->products[other][row] =
                dot(paced, matrix->entries[other], matrix->columns);
        }
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median squared length of a row, less the part that lies along the next row. On a grid of one
 * sign that part is large, but says nothing about how far apart the norms lie. */
static double typical_length(const RelaxedRows *matrix) {
    double lengths[RECTANGLE_MAX_SIDE];
    for (int32_t row = 0; row < matrix->rows; row++) {
        const int32_t next = (row + 1) % matrix->rows;
        lengths[row] = matrix->products[row][row] -
                       pow(matrix->products[row][next], 2) / (matrix->products[next][next] + 1);
    }
    qsort(lengths, (size_t)matrix->rows, sizeof *lengths, ascending);
    return fmax(lengths[matrix->rows / 2], 1);
}

/* Multiplies the matrix by the mix. Returns a limit on the total of the entries' rounding errors.
 */
static double mix_rows(const SignMatrix *matrix, RelaxedRows *mixed) {
    const int32_t side = matrix->rows;
    double magnitude = 0;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            for (int32_t inner = 0; inner < side; inner++) {
                const double term =
                    (double)sign_row(matrix, row)[inner] * mixed->mix[inner][column];
                mixed->entries[row][column] += term;
                magnitude += fabs(term);
            }
        }
    }
    return (side + 2) * 0x1p-53 * magnitude;
}

static void make_square(RelaxedRows *matrix, int32_t side) {
    matrix->rows = matrix->columns = side;
    for (int32_t column = 0; column < side; column++) {
        matrix->paces[column] = 1;
    }
}

void relax_grid(const SignMatrix *matrix, RelaxedRows *rows) {
    const int32_t side = matrix->rows;
    make_square(rows, side);
    const double small_length = shrink_main_directions(matrix, rows->mix);
    rows->is_mixed = small_length > 0;
    if (rows->is_mixed) {
        rows->error = mix_rows(matrix, rows);
    }
    for (int32_t cell = 0; cell < side * side && !rows->is_mixed; cell++) {
        rows->entries[cell / side][cell % side] = (double)matrix->entries[cell];
    }
    find_products(rows);
    rows->length = rows->is_mixed ? small_length : typical_length(rows);
}

static void add_penalty(RelaxedRows *rows, int32_t part, const Column *multiples) {
    double square = 0;
    for (int32_t row = 0; row < rows->rows; row++) {
        square += pow((double)multiples->at[row], 2);
    }
    const double penalty = (float)(penalty_length * sqrt(rows->length / square));
    const int32_t column = rows->columns++;
    for (int32_t row = 0; row < rows->rows; row++) {
        rows->entries[row][column] = penalty * (double)multiples->at[row];
    }
    rows->ratios[part][column] = -penalty;
    rows->paces[column] = penalty_pace;
}

void relax_residues(const SharedPart *shared, RelaxedRows *rows) {
    const int32_t side = shared->side;
    make_square(rows, side);
    for (int32_t column = 0; column < side; column++) {
        for (int32_t row = 0; row < side; row++) {
            rows->entries[row][column] = (double)shared->residues[column].at[row];
        }
        for (int32_t part = 0; part < PARTS; part++) {
            rows->ratios[part][column] = (double)shared->ratios[column].at[part];
        }
    }
    find_products(rows);
    rows->length = typical_length(rows);
    for (int32_t part = 0; part < PARTS; part++) {
        if (shared->range.at[part] > 0) {
            add_penalty(rows, part, &shared->multiples[part]);
        }
    }
    find_products(rows);
}
