/* Rolling row: a cell needs only the cells above and to its left, so one row is overwritten in
 * place. It stays in cache, and the colour is applied without a branch.
 *
 * Invariant: left of the current column the row holds this row's extremes, and from there on those
 * of the row above. O(N * M) time, O(M) memory. The loop is roll_row() in signpath.h. */
#include "kernels/signpath/signpath.h"

static Outcome solve(const Instance *instance, Search *search) {
    return solve_by_rows(instance, search, roll_row);
}

const Variant VARIANT = {
    .idea = "one rolling row, and no branches",
    .solve = solve,
    .operations = signpath_cells,
};
