#include "kernels/rectangle/parts/multiples.h"

#include "kernels/rectangle/parts/parity.h"

#include <float.h>
#include <math.h>

enum { LARGEST_RANGE = 1 << 14 };

/* Hoare's quickselect. It reorders the values. */
static int64_t median_of(int64_t *values, int32_t count) {
    const int32_t middle = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        const int64_t pivot = values[middle];
        int32_t up = first, down = last;
        while (up <= down) {
            while (values[up] < pivot) {
                up++;
            }
            while (values[down] > pivot) {
                down--;
            }
            if (up <= down) {
                const int64_t swapped = values[up];
                values[up++] = values[down];
                values[down--] = swapped;
            }
        }
        first = down < middle ? up : first;
        last = middle < up ? down : last;
    }
    return count > 0 ? values[middle] : 0;
}

static int64_t rounded_quotient(int64_t value, int64_t divisor) {
    return divisor == 1 ? value : llrint((double)value / (double)divisor);
}

/* Fits the second part to the differences between rows that are `gap` apart, in which the first
 * part cancels, and then the first part to what is left. A median, unlike a mean, ignores a few odd
 * entries, and so leaves the other residues at 0. */
static PerPart fit_ratios(const Column *column, const Column *multiples, int32_t rows, int32_t gap,
                          Column *residue) {
    int64_t ratios[RECTANGLE_MAX_SIDE];
    int32_t count = 0;
    for (int32_t row = gap; row < rows; row++) {
        const int64_t step = multiples[1].at[row] - multiples[1].at[row - gap];
        if (step != 0) {
            ratios[count++] = rounded_quotient(column->at[row] - column->at[row - gap], step);
        }
    }
    const int64_t second = median_of(ratios, count);
    count = 0;
    for (int32_t row = 0; row < rows; row++) {
        residue->at[row] = column->at[row] - second * multiples[1].at[row];
        if (multiples[0].at[row] != 0) {
            ratios[count++] = rounded_quotient(residue->at[row], multiples[0].at[row]);
        }
    }
    const int64_t first = median_of(ratios, count);
    for (int32_t row = 0; row < rows; row++) {
        residue->at[row] -= first * multiples[0].at[row];
    }
    return (PerPart){{first, second}};
}

/* Neighbours see through a step in the column, and rows that are far apart see through noise. */
PerPart split_column(const Column *column, const Column *multiples, int32_t rows, Column *residue) {
    const PerPart near = fit_ratios(column, multiples, rows, 1, residue);
    if (rows < 4 || multiples[1].at[0] == multiples[1].at[1]) {
        return near;
    }
    Column other;
    const PerPart far = fit_ratios(column, multiples, rows, rows / 2, &other);
    if (norm_of(residue->at, rows) <= norm_of(other.at, rows)) {
        return near;
    }
    *residue = other;
    return far;
}

static Column in_lowest_terms(Column column, int32_t rows) {
    int64_t divisor = 0;
    for (int32_t row = 0; row < rows; row++) {
        divisor = greatest_common_divisor(abs64(column.at[row]), divisor);
    }
    for (int32_t row = 0; row < rows && divisor > 1; row++) {
        column.at[row] /= divisor;
    }
    return column;
}

/* How far each value lies from the median, in lowest terms. Zeros unless those distances are as
 * small as the rows' numbers, which keeps the totals few, and column_floors.h's doubles exact. */
static Column as_steps(const Column *values, int32_t rows) {
    Column steps = *values;
    const int64_t median = median_of(steps.at, rows);
    for (int32_t row = 0; row < rows; row++) {
        steps.at[row] = values->at[row] - median;
    }
    steps = in_lowest_terms(steps, rows);
    for (int32_t row = 0; row < rows; row++) {
        if (abs64(steps.at[row]) > rows / 2) {
            return (Column){0};
        }
    }
    return steps;
}

static bool is_repeat(const Column choices[][PARTS], size_t choice) {
    for (size_t earlier = 0; earlier < choice; earlier++) {
        if (memcmp(choices[earlier], choices[choice], sizeof choices[choice]) == 0) {
            return true;
        }
    }
    return false;
}

/* A ratio is a whole number, so up to half of the multiples may be left in a residue. Once the
 * total is fixed, that part is known too. This is the share of the residue's length that remains.
 */
static double unknown_share(const Column *residue, const Column *multiples, int32_t rows) {
    const double product = fabs(product_of(residue, multiples, rows));
    const double length = product_of(multiples, multiples, rows);
    if (product == 0) {
        return 1;
    }
    const double drift = fmin(product / length, 0.5);
    const double known =
        drift * (2 * product - drift * length) / product_of(residue, residue, rows);
    return sqrt(fmax(1 - known, 0.1));
}

/* Less is better: few totals to try, and small residues, but for one in each column. */
static double rate_multiples(const Column *columns, int32_t side, const Column *multiples,
                             int64_t negligible) {
    const int64_t first_range = norm_of(multiples[0].at, side);
    if (first_range > LARGEST_RANGE) {
        return DBL_MAX;
    }
    double cost = 2 * log2((double)((first_range + 1) * (norm_of(multiples[1].at, side) + 1)));
    for (int32_t column = 0; column < side; column++) {
        Column residue;
        (void)split_column(&columns[column], multiples, side, &residue);
        residue.at[heaviest_row(&residue, side)] = 0;
        cost += log2((double)negligible +
                     (double)norm_of(residue.at, side) * unknown_share(&residue, multiples, side));
    }
    return cost;
}

/* The rows may share nothing, or one row as it is, to which each may add a step. Or each has scaled
 * one row, and the scale shows in its typical entry, in its typical rise, or at either end. Or
 * they share one row, and each adds a small multiple of another. */
void choose_multiples(const Column *columns, int32_t side, Column multiples[PARTS]) {
    int64_t magnitude = 0;
    Column ones = {0}, steps = {0}, medians = {0}, rises = {0};
    for (int32_t row = 0; row < side; row++) {
        int64_t entries[RECTANGLE_MAX_SIDE];
        for (int32_t column = 0; column < side; column++) {
            entries[column] = columns[column].at[row];
        }
        magnitude += norm_of(entries, side);
        int64_t values[RECTANGLE_MAX_SIDE];
        for (int32_t column = 1; column < side; column++) {
            values[column - 1] = entries[column] - entries[column - 1];
        }
        rises.at[row] = median_of(values, side - 1);
        medians.at[row] = median_of(entries, side);
        ones.at[row] = 1;
        steps.at[row] = row - side / 2;
    }
    const Column choices[][PARTS] = {{{{0}}},
                                     {ones},
                                     {ones, steps},

                                     {in_lowest_terms(medians, side)},
                                     {in_lowest_terms(rises, side)},
                                     {in_lowest_terms(columns[0], side)},
                                     {in_lowest_terms(columns[side - 1], side)},
                                     {ones, as_steps(&medians, side)},
                                     {ones, as_steps(&rises, side)}};
    /* The last two cost many totals, and pay only if they also halve each column's residues. */
    const size_t plain_choices = COUNT_OF(choices) - 2;
    /* Beside a few huge values, it does not matter how small the others become. */
    const int64_t negligible = 1 + magnitude / side / 4096;
    double least = DBL_MAX;
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++) {
        const double cost = is_repeat(choices, choice)
                                ? DBL_MAX
                                : rate_multiples(columns, side, choices[choice], negligible);
        if (cost + (choice < plain_choices ? 0 : side) < least) {
            least = cost;
            memcpy(multiples, choices[choice], sizeof choices[choice]);
        }
    }
}
