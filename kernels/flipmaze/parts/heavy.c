#include "kernels/flipmaze/parts/heavy.h"

#include <math.h>

/* The form counts in these parts of 1, so that a mean of small values need not be rounded away. */
enum { UNITS = 4, FEWEST_ROWS = 22 };

typedef struct {
    int64_t background;
    int32_t heavy_row;
    int64_t heavy, residue_norm; /* without the background */
} Split;

/* Any split is exact. The background is the mean without the entry that lies farthest from it. */
static Split split_column(const int64_t *entries, int32_t rows) {
    const int64_t sum = sum_of(entries, rows);
    Split split = {0};
    for (int32_t row = 1; row < rows; row++) {
        if (abs64(entries[row] * rows - sum) > abs64(entries[split.heavy_row] * rows - sum)) {
            split.heavy_row = row;
        }
    }
    split.background = llrint((double)(sum - entries[split.heavy_row]) / max32(rows - 1, 1));
    split.heavy = entries[split.heavy_row] - split.background;
    for (int32_t row = 0; row < rows; row++) {
        split.residue_norm += row == split.heavy_row ? 0 : abs64(entries[row] - split.background);
    }
    return split;
}

bool has_heavy_cells(const Instance *instance) {
    const Orientation view = orient(instance);
    int64_t heavy = 0;
    int64_t background = 0;
    int64_t residues = 0;
    for (int32_t column = 0; column < view.columns && view.rows >= FEWEST_ROWS; column++) {
        int64_t entries[MAX_SIGN_ROWS] = {0};
        for (int32_t row = 0; row < view.rows; row++) {
            const int32_t cell = oriented_cell(view, row, column);
            entries[row] = instance->values[cell] - hidden_values(instance)[cell];
        }
        const Split split = split_column(entries, view.rows);
        heavy += abs64(split.heavy);
        background += (split.heavy < 0 ? split.background : -split.background) * view.rows;
        residues += split.residue_norm;
    }
    /* Below these ratios, the plain tree was mostly the faster on Zen 3, with 34 and 44 rows. */
    return heavy > 2 * residues && 2 * background > 3 * residues;
}

typedef struct {
    int32_t rows; /* the maze's own. The last row has this index, and its couplings are linear */
    int64_t constant;
    int64_t couplings[MAX_SIGN_ROWS][MAX_SIGN_ROWS]; /* symmetric, with a diagonal of zeros */
} Form;

static void add_coupling(Form *form, int32_t row, int32_t other, int64_t amount) {
    if (row == other) {
        form->constant += amount;
    } else {
        form->couplings[other][row] = form->couplings[row][other] += amount;
    }
}

/* Takes the background out of `entries`, and adds the column to the form if it fits there. */
static bool add_column(Form *form, int64_t *entries, int64_t total, Fit fit) {
    const int32_t rows = form->rows;
    const Split split = split_column(entries, rows);
    for (int32_t row = 0; row < rows; row++) {
        entries[row] -= split.background;
    }
    const int64_t offset = entries[rows] += split.background * total;
    const int64_t shortfall = split.residue_norm - abs64(abs64(split.heavy) - abs64(offset));
    const bool has_leader = max64(abs64(split.heavy), abs64(offset)) >= split.residue_norm;
    if (!has_leader || (fit == EXACT && shortfall > 0)) {
        return false;
    }
    const int32_t leader = abs64(split.heavy) > abs64(offset) ? split.heavy_row : rows;
    const int64_t sign = entries[leader] < 0 ? -1 : 1;
    for (int32_t row = 0; row <= rows; row++) {
        add_coupling(form, leader, row, UNITS * sign * entries[row]);
    }
    if (shortfall > 0) { /* twice that where the heavy entry opposes the offset, and else 0 */
        form->constant += UNITS * shortfall;
        add_coupling(form, split.heavy_row, rows,
                     UNITS * ((split.heavy < 0) == (offset < 0) ? -shortfall : shortfall));
    }
    return true;
}

/* The couplings v_i + v_k add up to total * (v . x) - (the sum of v). This takes out the v that
 * fits the couplings best. */
static void centre_couplings(Form *form, int64_t total) {
    const int32_t rows = form->rows;
    int64_t sums[MAX_SIGN_ROWS];
    for (int32_t row = 0; row < rows; row++) {
        sums[row] = sum_of(form->couplings[row], rows);
    }
    const double shared = (double)sum_of(sums, rows) / max32(2 * (rows - 1), 1);
    for (int32_t row = 0; row < rows; row++) {
        const int64_t moved = llrint(((double)sums[row] - shared) / max32(rows - 2, 1));
        for (int32_t other = 0; other < rows; other++) {
            add_coupling(form, row, other, -moved);
        }
        add_coupling(form, row, rows, moved * total);
    }
}

/* Shifts the linear terms until just the right number favour a flip, and returns those rows. */
static uint64_t centre_linear_terms(Form *form, int32_t flipped_rows) {
    const int32_t rows = form->rows;
    const int64_t *const linear = form->couplings[rows];
    uint64_t mask = 0;
    int64_t sorted[MAX_SIGN_ROWS] = {0};
    for (int32_t row = 0; row < rows; row++) {
        int32_t place = 0;
        for (int32_t other = 0; other < rows; other++) {
            place += linear[other] < linear[row] + (other < row);
        }
        sorted[place] = linear[row];
        mask |= (uint64_t)(place < flipped_rows) << row;
    }
    const int64_t shift =
        (sorted[max32(flipped_rows - 1, 0)] + sorted[min32(flipped_rows, rows - 1)]) / 2;
    for (int32_t row = 0; row < rows; row++) {
        add_coupling(form, row, rows, -shift);
    }
    form->constant += shift * (rows - 2 * flipped_rows);
    return mask;
}

/* Linear terms count twice here, since the last row gets no column. Returns the diagonal's sum. */
static int64_t write_form(const Form *form, SignMatrix *matrix) {
    int64_t diagonal = 0;
    for (int32_t column = 0; column < form->rows; column++) {
        int64_t reach = 0;
        for (int32_t row = 0; row <= form->rows; row++) {
            const int64_t entry = form->couplings[row][column] * (row < form->rows ? 1 : 2);
            sign_row(matrix, row)[column] = entry;
            reach += abs64(entry);
        }
        diagonal += sign_row(matrix, column)[column] = reach;
    }
    return diagonal;
}

uint64_t reduce_for_total(Reduced *reduced, int32_t flipped_rows, Fit fit) {
    const SignMatrix *const given = &reduced->maze.matrix;
    SignMatrix *const matrix = &reduced->matrix;
    const int32_t rows = given->rows - 1;
    const int64_t total = rows - 2 * flipped_rows;
    Form form = {.rows = rows};
    const int32_t room = rows + given->columns;
    *matrix = (SignMatrix){rows + 1, room, matrix->entries};
    reduced->scale = 2 * UNITS;
    int32_t width = rows;
    for (int32_t column = 0; column < given->columns; column++) {
        int64_t entries[MAX_SIGN_ROWS] = {0};
        for (int32_t row = 0; row <= rows; row++) {
            entries[row] = sign_row(given, row)[column];
        }
        if (!add_column(&form, entries, total, fit)) {
            for (int32_t row = 0; row <= rows; row++) {
                sign_row(matrix, row)[width] = reduced->scale * entries[row];
            }
            width++;
        }
    }
    centre_couplings(&form, total);
    const uint64_t mask = centre_linear_terms(&form, flipped_rows);
    reduced->margin = write_form(&form, matrix) - 2 * form.constant;
    matrix->columns = width;
    for (int32_t row = 0; row <= rows; row++) {
        memmove(sign_row(matrix, row), matrix->entries + (int64_t)row * room,
                (size_t)width * sizeof *matrix->entries);
        reduced->source_row[row] = row;
    }
    return mask;
}
