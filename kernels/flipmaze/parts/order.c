/* A prefix is dropped when its norm falls short of its quota, which is about its share of the
 * whole. Rows that point the same way can reach a large norm together, and rows at right angles
 * cannot. So rows are swapped for as long as that moves correlated ones further apart. But in a
 * sparse matrix, neighbouring rows that share columns may prune best as they are, so there a trial
 * decides. Any order is exact. */
#include "kernels/flipmaze/parts/order.h"
#include "kernels/flipmaze/parts/rotations.h"

#include <math.h>

/* Of several tried on Bell inequalities and random matrices, this decay pruned best. */
static const double decay = 0.9;
enum { MOST_SWEEPS = 8, FEWEST_ROWS = 32, FEWEST_TRIED_ROWS = 43 };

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

typedef struct {
    Filter filter;
    int64_t norm;
} Trial;

static int64_t needed_in_trial(const Filter *filter) {
    return ((const Trial *)filter)->norm + 1;
}

static bool raise_norm(Filter *filter, uint64_t mask, int64_t norm) {
    (void)mask;
    ((Trial *)filter)->norm = norm;
    return true;
}

/* Whether a sample of the search fits the budget. */
static bool finishes_sample(const SignMatrix *matrix, int64_t good_norm, double limit) {
    Trial trial = {{true, needed_in_trial, raise_norm}, good_norm};
    Budget budget = {limit, .skipped_tasks = 96};
    Search own_tasks;
    search_init(&own_tasks, 1);
    return rotation_search(matrix, &own_tasks, &trial.filter, &budget) != SOLVED ||
           !budget.exceeded;
}

/* The budget grows until one order fits it, so the trial costs little beside the better search. */
static bool prunes_better(const SignMatrix *ordered, const SignMatrix *given, int64_t good_norm) {
    const int32_t cells = given->rows * given->columns;
    const int64_t negligible = norm_of(given->entries, cells) / cells / 32;
    int64_t zeros = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        zeros += abs64(given->entries[cell]) <= negligible;
    }
    for (int32_t doublings = 26;
         given->rows > FEWEST_TRIED_ROWS && 4 * zeros > cells && doublings < 44; doublings++) {
        if (finishes_sample(ordered, good_norm, exp2(doublings))) {
            return true;
        }
        if (finishes_sample(given, good_norm, exp2(doublings - 1))) {
            return false;
        }
    }
    return true;
}

bool order_rows(SignMatrix *matrix, int32_t *labels, int64_t good_norm) {
    const int32_t rows = matrix->rows, sweeps = min32((rows - FEWEST_ROWS + 2) / 2, MOST_SWEEPS);
    if (sweeps < 1) {
        return true; /* the search is over sooner than this would be */
    }
    Likeness likeness;
    double nearness[MAX_SIGN_ROWS], lengths[MAX_SIGN_ROWS];
    int32_t order[MAX_SIGN_ROWS] = {0}, old_labels[MAX_SIGN_ROWS];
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
        old_labels[row] = labels[row];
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
    SignMatrix ordered;
    if (!sign_matrix_allocate(&ordered, rows, matrix->columns)) {
        return false;
    }
    for (int32_t row = 0; row < rows; row++) {
        memcpy(sign_row(&ordered, row), sign_row(matrix, order[row]),
               (size_t)matrix->columns * sizeof(int64_t));
    }
    if (prunes_better(&ordered, matrix, good_norm)) {
        memcpy(matrix->entries, ordered.entries,
               (size_t)(rows * matrix->columns) * sizeof(int64_t));
        for (int32_t row = 0; row < rows; row++) {
            labels[row] = old_labels[order[row]];
        }
    }
    free(ordered.entries);
    return true;
}
