/* Rolling row: a cell needs only the cells above and to its left, so one row is overwritten in
 * place, and stays in cache. The step itself is that of branchless.c.
 *
 * Invariant: left of the current column the row holds this row's extremes, and from there on those
 * of the row above. O(N * M) time, O(M) memory. */
#include "kernels/signpath/signpath.h"

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t rows = instance->rows, columns = instance->columns;
    Extremes *const extremes = allocate(columns, sizeof *extremes);
    if (!extremes) {
        return OUT_OF_MEMORY;
    }
    start_row(extremes, columns);
    const int32_t *values = instance->values;
    const uint8_t *black = black_cells(instance);
    for (int32_t row = 0; row < rows; row++, values += columns, black += columns) {
        Extremes left = {UNREACHABLE, UNREACHABLE};
        for (int32_t column = 0; column < columns; column++) {
            const Extremes above = extremes[column];
            const int64_t greatest = max64(above.greatest, left.greatest) + values[column];
            const int64_t negated_least =
                max64(above.negated_least, left.negated_least) - values[column];
            const int64_t swap = (greatest ^ negated_least) & -(int64_t)black[column];
            left = (Extremes){greatest ^ swap, negated_least ^ swap};
            extremes[column] = left;
        }
    }
    search_offer(search, extremes[columns - 1].greatest, 0);
    free(extremes);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "keep only one row of the table, which stays in the cache",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "branchless",
};
