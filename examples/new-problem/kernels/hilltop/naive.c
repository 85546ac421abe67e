/* Naive: add up the square at every corner.
 *
 * Invariant: the search holds the best square so far. O(N * M). */
#include "kernels/core/problem.h"

static int64_t height(const Instance *grid, int32_t row, int32_t column) {
    const bool inside = row < grid->rows && column < grid->columns;
    return inside ? grid->values[row * grid->columns + column] : 0;
}

static Outcome solve(const Instance *grid, Search *search) {
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t column = 0; column < grid->columns; column++) {
            const int64_t upper = height(grid, row, column) + height(grid, row, column + 1);
            const int64_t lower = height(grid, row + 1, column) + height(grid, row + 1, column + 1);
            search_offer(search, upper + lower, 0);
        }
    }
    return SOLVED;
}

const Variant VARIANT = {.idea = "add up every square", .solve = solve};
