/* A prefix is dropped when its norm falls short of its quota, which is about its share of the
 * whole. Rows that point the same way can reach a large norm together, and rows at right angles
 * cannot. So rows are swapped for as long as that moves correlated ones further apart. */
#include "kernels/flipmaze/parts/order.h"

#include <math.h>

/* Of several tried on Bell inequalities and random matrices, this decay pruned best. */
static const double decay = 0.9;
enum { MOST_SWEEPS = 8, FEWEST_ROWS = 32 };

static double dot(const SignMatrix *matrix, int32_t first, int32_t second) {
    const int64_t *const a = sign_row(matrix, first), *const b = sign_row(matrix, second);
    double sum = 0;
    for (int32_t column = 0; column < matrix->columns; column++) {
        sum += (double)a[column] * (double)b[column];
    }
    return sum;
}

typedef double Likeness[MAX_SIGN_ROWS][MAX_SIGN_ROWS];

/* The cost of one place in the circle of rows. Near neighbours share the most prefixes. */
static double cost_at(Likeness likeness, const double *nearness, const int32_t *order, int32_t rows,
                      int32_t place) {
    double cost = 0;
    for (int32_t other = 0; other < rows; other++) {
        cost += nearness[abs(place - other)] * likeness[order[place]][order[other]];
    }
    return cost;
}

static void swap_places(int32_t *order, int32_t first, int32_t second) {
    const int32_t row = order[first];
    order[first] = order[second];
    order[second] = row;
}

void order_rows(const SignMatrix *matrix, int32_t *order) {
    const int32_t rows = matrix->rows, sweeps = min32((rows - FEWEST_ROWS + 2) / 2, MOST_SWEEPS);
    Likeness likeness;
    double nearness[MAX_SIGN_ROWS], lengths[MAX_SIGN_ROWS];
    for (int32_t row = 0; row < rows; row++) {
        lengths[row] = sqrt(dot(matrix, row, row)) + 1;
        for (int32_t other = 0; other <= row; other++) {
            const double cosine = dot(matrix, row, other) / (lengths[row] * lengths[other]);
            likeness[row][other] = likeness[other][row] = cosine * cosine;
        }
        nearness[row] = row == 0         ? 0
                        : row == 1       ? 1
                        : row > rows / 2 ? nearness[rows - row]
                                         : decay * nearness[row - 1];
        order[row] = row;
    }
    for (int32_t sweep = 0; sweep < sweeps; sweep++) {
        for (int32_t first = 0; first < rows - 1; first++) {
            for (int32_t second = 0; second < first; second++) {
                const double before = cost_at(likeness, nearness, order, rows, first) +
                                      cost_at(likeness, nearness, order, rows, second);
                swap_places(order, first, second);
                if (cost_at(likeness, nearness, order, rows, first) +
                        cost_at(likeness, nearness, order, rows, second) >=
                    before) {
                    swap_places(order, first, second);
                }
            }
        }
    }
}
