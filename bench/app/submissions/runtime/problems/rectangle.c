/* rectangle: one player paints any rows of an n by n grid, and then the other paints any columns.
 * The first player gets the cells that are painted exactly once, and the second gets the rest.
 * Return the first player's score when both play as well as they can.
 *
 * n is at most 18. The cell in a row and a column is values[row * n + column], within ±10^9.
 * Check and time this file with: gridbench try rectangle FILE */
#include <stdint.h>

int64_t solve(int n, const int32_t *values) {
    int64_t best = INT64_MIN;
    /* Bit number `row` of the mask says whether that row is painted. */
    for (uint64_t mask = 0; mask < UINT64_C(1) << n; mask++) {
        int64_t score = 0;
        for (int column = 0; column < n; column++) {
            int64_t painted = 0, unpainted = 0;
            for (int row = 0; row < n; row++) {
                if (mask >> row & 1) {
                    painted += values[row * n + column];
                } else {
                    unpainted += values[row * n + column];
                }
            }
            /* The second player leaves the first one the smaller part of each column. */
            score += painted < unpainted ? painted : unpainted;
        }
        best = score > best ? score : best;
    }
    return best;
}
