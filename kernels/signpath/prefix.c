/* Row scans: with signed prefix sums taken out, a row's recurrence is a running maximum.
 *
 * Follow the two values along a row without swapping them: track 0 is the greatest after an even
 * number of black cells and the negated least after an odd number, and track 1 is the other.
 * Track 0 gains `prefix`, the values so far signed by that parity, and track 1 loses it.
 *
 * Invariant: best[t] is the best entry from above so far, less track t's prefix at that point. Only
 * a maximum is carried from cell to cell. O(N * M) time, O(M) memory. */
#include "kernels/signpath/signpath.h"

/* Swaps the pair if `odd` is all ones. */
static Extremes swapped(Extremes pair, int64_t odd) {
    const int64_t swap = (pair.greatest ^ pair.negated_least) & odd;
    return (Extremes){pair.greatest ^ swap, pair.negated_least ^ swap};
}

static void scan_row(const Instance *instance, int32_t row, Extremes *extremes) {
    const int32_t columns = instance->columns;
    const int32_t *const values = instance->values + (int64_t)row * columns;
    const uint8_t *const black = black_cells(instance) + (int64_t)row * columns;
    int64_t best[2] = {UNREACHABLE, UNREACHABLE};
    int64_t prefix = 0, odd = 0;
    for (int32_t column = 0; column < columns; column++) {
        const Extremes tracks = swapped(extremes[column], odd);
        best[0] = max64(best[0], tracks.greatest - prefix);
        best[1] = max64(best[1], tracks.negated_least + prefix);
        prefix += (values[column] ^ odd) - odd;
        odd ^= -(int64_t)black[column];
        extremes[column] = swapped((Extremes){best[0] + prefix, best[1] - prefix}, odd);
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    Extremes *const extremes = allocate(instance->columns, sizeof *extremes);
    if (!extremes) {
        return OUT_OF_MEMORY;
    }
    start_row(extremes, instance->columns);
    for (int32_t row = 0; row < instance->rows; row++) {
        scan_row(instance, row, extremes);
    }
    search_offer(search, extremes[instance->columns - 1].greatest, 0);
    free(extremes);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "turn each row into a running maximum, by signed prefix sums",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "rolling",
};
