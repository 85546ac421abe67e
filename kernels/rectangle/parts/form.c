#include "kernels/rectangle/parts/form.h"

#include <math.h>

void form_open(Form *form, const SharedPart *shared) {
    const int32_t side = shared->side;
    form->shared = shared;
    for (int32_t rows = 1; rows <= side; rows++) {
        for (int32_t part = 0; part < PARTS; part++) {
            form->ranges[rows].at[part] = norm_of(shared->multiples[part].at, rows);
        }
    }
    for (int32_t column = 0; column < side; column++) {
        const Column *const residue = &shared->residues[column];
        form->heavy_rows[column] = heaviest_row(residue, side);
        Column multiples = shared->multiples[0];
        multiples.at[form->heavy_rows[column]] = 0;
        form->drifts[column] = product_of(residue, &multiples, side) /
                               fmax(product_of(&multiples, &multiples, side), 1);
    }
}

/* The products x_i * x_k add up to ((sum of x)^2 - N) / 2. So a positive mean of the couplings is a
 * square, which is dropped, and a constant. */
static void take_out_mean(Form *form) {
    const int32_t side = form->shared->side;
    int64_t sum = 0;
    for (int32_t row = 0; row < side; row++) {
        sum += sum_of(form->couplings[row], row);
    }
    const int64_t half_mean = max64(llrint((double)sum / max32(side * (side - 1), 1)), 0);
    form->moved_constant -= half_mean * side;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t other = 0; other < row; other++) {
            form->couplings[row][other] -= 2 * half_mean;
        }
    }
}

/* (v . x) * (a . x) has the couplings v_i a_k + v_k a_i, and the constant v . a. This takes out the
 * v that fits the couplings best. */
static void take_out_product(Form *form, int32_t part) {
    int64_t *const moved = form->moved[part].at;
    const int32_t side = form->shared->side;
    const int64_t *const multiples = form->shared->multiples[part].at;
    double pulls[RECTANGLE_MAX_SIDE] = {0};
    double length = 0;
    double overlap = 0;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t other = 0; other < row; other++) {
            const double coupling = (double)form->couplings[row][other];
            pulls[row] += coupling * (double)multiples[other];
            pulls[other] += coupling * (double)multiples[row];
            overlap += coupling * (double)(multiples[row] * multiples[other]);
        }
        length += (double)(multiples[row] * multiples[row]);
    }
    for (int32_t row = 0; row < side && length > 0; row++) {
        moved[row] = llrint((pulls[row] - (double)multiples[row] * overlap / length) / length);
        form->moved_constant -= moved[row] * multiples[row];
        for (int32_t other = 0; other < row; other++) {
            form->couplings[row][other] -=
                moved[row] * multiples[other] + moved[other] * multiples[row];
        }
    }
}

static void find_couplings(Form *form) {
    const int32_t side = form->shared->side;
    memset(form->couplings, 0, sizeof form->couplings);
    for (uint64_t columns = form->heavy_columns; columns; columns &= columns - 1) {
        const int64_t *const residue = form->shared->residues[lowest_bit(columns)].at;
        const int32_t heavy = form->heavy_rows[lowest_bit(columns)];
        for (int32_t row = 0; row < side; row++) {
            form->couplings[max32(row, heavy)][min32(row, heavy)] +=
                FORM_UNITS * (residue[heavy] < 0 ? -residue[row] : residue[row]);
        }
    }
    form->moved_constant = 0;
    const int64_t *const multiples = form->shared->multiples[0].at;
    if (form->shared->range.at[0] != side ||
        sum_of(multiples, side) != side) { /* else a . x is that sum */
        take_out_mean(form);
    }
    for (int32_t part = 0; part < PARTS; part++) {
        take_out_product(form, part);
    }
    for (int32_t row = 0; row < side; row++) {
        form->reach[row + 1] = form->reach[row] + norm_of(form->couplings[row], row);
    }
}

/* The least of the form's linear part over all masks, once factor * (a . x - total) is added. */
static int64_t least_with(const Form *form, int32_t part, int64_t factor, int64_t total) {
    int64_t least = -factor * total;
    for (int32_t row = 0; row < form->shared->side; row++) {
        least -= abs64(form->fields[row] + factor * form->shared->multiples[part].at[row]);
    }
    return least;
}

/* That least value rises with the factor and then falls, so bisection finds the best factor. */
static void add_constraint(Form *form, int32_t part, int64_t total) {
    const int64_t largest = (INT64_C(1) << 58) / (form->shared->range.at[part] + 1);
    int64_t high = min64(norm_of(form->fields, form->shared->side), largest), low = -high;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (least_with(form, part, middle + 1, total) > least_with(form, part, middle, total)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    form->constant -= low * total;
    for (int32_t row = 0; row < form->shared->side; row++) {
        form->fields[row] += low * form->shared->multiples[part].at[row];
    }
}

bool form_set_totals(Form *form, PerPart totals) {
    const int32_t side = form->shared->side;
    uint64_t heavy_columns = 0;
    form->constant = 0;
    memset(form->fields, 0, sizeof form->fields);
    for (int32_t column = 0; column < side; column++) {
        const int64_t *const residue = form->shared->residues[column].at;
        const int64_t offset = offset_of(form->shared, column, totals);
        const int32_t heavy = form->heavy_rows[column];
        const bool stands_out = 6 * abs64(residue[heavy]) >= form->shared->residue_norms[column];
        const double expected = (double)offset + form->drifts[column] * (double)totals.at[0];
        if (stands_out && (double)abs64(residue[heavy]) > fabs(expected)) {
            heavy_columns |= bit(column);
            form->constant += FORM_UNITS * abs64(residue[heavy]);
            form->fields[heavy] += FORM_UNITS * (residue[heavy] < 0 ? -offset : offset);
            continue;
        }
        const int64_t weight = FORM_UNITS * ((expected > 0) - (expected < 0));
        form->constant += weight * offset;
        for (int32_t row = 0; row < side; row++) {
            form->fields[row] += weight * residue[row];
        }
    }
    const bool has_changed = heavy_columns != form->heavy_columns;
    if (has_changed) {
        form->heavy_columns = heavy_columns;
        find_couplings(form);
    }
    form->constant += form->moved_constant;
    for (int32_t row = 0; row < side; row++) {
        form->fields[row] +=
            form->moved[0].at[row] * totals.at[0] + form->moved[1].at[row] * totals.at[1];
    }
    /* Each factor is the best only for the other's present value, so two take a second round. */
    const int32_t parts = (form->shared->range.at[0] > 0) + (form->shared->range.at[1] > 0);
    for (int32_t round = 0; round < parts * parts; round++) {
        add_constraint(form, round % PARTS, totals.at[round % PARTS]);
    }
    return has_changed;
}
