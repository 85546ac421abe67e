#include "kernels/rectangle/parts/directions.h"

#include <math.h>

static void add_multiple(Row sum, const Row row, double factor, int32_t columns) {
    for (int32_t column = 0; column < columns; column++) {
        sum[column] += factor * row[column];
    }
}

static void normalise(Row row, int32_t columns) {
    const double length = sqrt(dot(row, row, columns));
    for (int32_t column = 0; column < columns && length > 0; column++) {
        row[column] /= length;
    }
}

/* Starts from the longest row, and turns towards the others by two steps of the power method. */
static void find_main_axis(Row *rest, int32_t rows, int32_t columns, Row axis) {
    double longest = -1;
    for (int32_t row = 0; row < rows; row++) {
        const double length = dot(rest[row], rest[row], columns);
        if (length > longest) {
            longest = length;
            memcpy(axis, rest[row], sizeof(Row));
        }
    }
    for (int32_t step = 0; step < 2; step++) {
        Row turned = {0};
        for (int32_t row = 0; row < rows; row++) {
            add_multiple(turned, rest[row], dot(rest[row], axis, columns), columns);
        }
        normalise(turned, columns);
        memcpy(axis, turned, sizeof turned);
    }
}

static void copy_rows(const SignMatrix *matrix, Square rows) {
    for (int32_t row = 0; row < matrix->rows; row++) {
        for (int32_t column = 0; column < matrix->columns; column++) {
            rows[row][column] = (double)sign_row(matrix, row)[column];
        }
    }
}

static double variance_along(Square rows, int32_t count, int32_t columns, const Row axis) {
    double variance = 0;
    for (int32_t row = 0; row < count; row++) {
        variance += pow(dot(rows[row], axis, columns), 2);
    }
    return variance;
}

/* Takes this share of each row's part along the axis away. */
static void shrink_along(Square rows, int32_t count, int32_t columns, const Row axis,
                         double share) {
    for (int32_t row = 0; row < count; row++) {
        add_multiple(rows[row], axis, -share * dot(rows[row], axis, columns), columns);
    }
}

void find_directions(const SignMatrix *matrix, int32_t count, Direction *directions) {
    const int32_t rows = matrix->rows, columns = matrix->columns;
    Square rest = {0}; /* each row, less its parts along the axes so far */
    copy_rows(matrix, rest);
    for (Direction *direction = directions; direction < directions + count; direction++) {
        Row axis = {0};
        find_main_axis(rest, rows, columns, axis);
        *direction = (Direction){.variance = variance_along(rest, rows, columns, axis)};
        for (int32_t column = 0; column < columns; column++) {
            direction->negative_columns |= (uint64_t)(axis[column] < 0) << column;
        }
        shrink_along(rest, rows, columns, axis, 1);
    }
}

/* Such rows are decided first, and what they add to the norm would be lost by shrinking them. */
static bool comes_from_few_rows(Square rows, int32_t side, const Row axis, double variance) {
    for (int32_t row = 0; row < side; row++) {
        if (pow(dot(rows[row], axis, side), 2) > 0.24 * variance) {
            return true;
        }
    }
    return false;
}

double shrink_main_directions(const SignMatrix *matrix, Square mix) {
    enum { MAIN = 4 };
    /* Of a direction's spread to a row's length. From 20 to 60 did about as well on Zen 3. */
    const double most_ratio = 35;
    const int32_t side = matrix->rows;
    Direction directions[MAIN + 1];
    find_directions(matrix, MAIN + 1, directions);
    /* On a random grid, the fifth variance is about 2.5 times a row's squared length. */
    const double length = fmax(directions[MAIN].variance / 2.5, 1);
    const double most = most_ratio * most_ratio * length;
    if (directions[0].variance <= 2 * most) {
        return 0;
    }
    Square rows = {0};
    copy_rows(matrix, rows);
    memset(mix, 0, sizeof(Square));
    for (int32_t row = 0; row < side; row++) {
        mix[row][row] = 1;
    }
    bool has_shrunk = false;
    for (int32_t round = 0; round < 2 * MAIN; round++) {
        Row axis = {0};
        find_main_axis(rows, side, side, axis);
        const double variance = variance_along(rows, side, side, axis);
        if (variance <= 2 * most) {
            break;
        }
        const double share = 1 - sqrt(most / variance);
        if (!comes_from_few_rows(rows, side, axis, variance)) {
            shrink_along(mix, side, side, axis, share);
            has_shrunk = true;
        }
        shrink_along(rows, side, side, axis, share);
    }
    return has_shrunk ? length : 0;
}
