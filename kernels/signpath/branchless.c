/* Branchless: the CPU guesses which way each branch goes, and a random colour makes it guess wrong
 * half the time. With the least value stored negated, a black cell just swaps the two values, and
 * a swap can be done by arithmetic.
 *
 * Invariant: table[cell] covers all paths that end in that cell. O(N * M) time and memory. */
#include "kernels/signpath/signpath.h"

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t columns = instance->columns;
    const uint8_t *const black = black_cells(instance);
    Extremes *const table = malloc((size_t)instance_cells(instance) * sizeof *table);
    if (!table) {
        return OUT_OF_MEMORY;
    }
    Extremes latest = table[0] = (Extremes){instance->values[0], -instance->values[0]};
    for (int32_t row = 0; row < instance->rows; row++) {
        for (int32_t column = row == 0; column < columns; column++) {
            const int64_t cell = (int64_t)row * columns + column;
            const Extremes left = column > 0 ? latest : table[cell - columns];
            const Extremes above = row > 0 ? table[cell - columns] : left;
            const int64_t greatest = max64(above.greatest, left.greatest) + instance->values[cell];
            const int64_t negated_least =
                max64(above.negated_least, left.negated_least) - instance->values[cell];
            /* -1 has every bit set and -0 has none, and a ^ (a ^ b) is b. */
            const int64_t swap = (greatest ^ negated_least) & -(int64_t)black[cell];
            latest = table[cell] = (Extremes){greatest ^ swap, negated_least ^ swap};
        }
    }
    search_offer(search, latest.greatest, 0);
    free(table);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "swap the least and the greatest value by arithmetic, with no branch",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "naive",
};
