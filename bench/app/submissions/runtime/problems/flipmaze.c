/* flipmaze: each cell of an n by m grid has a visible and a hidden value. Flipping a whole row or
 * column swaps the two, and costs k. After any flips, walk from the top left to the bottom right
 * without entering a cell twice. Return the greatest sum of visible values walked over, less the
 * cost.
 *
 * n is at most 14, m is at most 100, and k and the values are at most 100. The cell in a row and a
 * column is visible[row * m + column]. Check and time this file with: gridbench try flipmaze FILE
 */
#include <stdint.h>

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

int64_t solve(int n, int m, int k, const int32_t *visible, const int32_t *hidden) {
    /* A walk covers every cell, unless both sides are even. Then it leaves out one cell, which may
     * be any whose row + column is odd. */
    const int leaves_one_out = n % 2 == 0 && m % 2 == 0;
    int64_t best = INT64_MIN;
    /* Bit number `row` of the mask says whether that row is flipped. */
    for (uint64_t mask = 0; mask < UINT64_C(1) << n; mask++) {
        int64_t score = -(int64_t)k * __builtin_popcountll(mask), least_loss = INT64_MAX;
        for (int column = 0; column < m; column++) {
            int64_t kept = 0, flipped = -k, cheapest_kept = INT32_MAX, cheapest_flipped = INT32_MAX;
            for (int row = 0; row < n; row++) {
                const int cell = row * m + column;
                const int64_t up = mask >> row & 1 ? hidden[cell] : visible[cell];
                const int64_t down = mask >> row & 1 ? visible[cell] : hidden[cell];
                kept += up;
                flipped += down;
                if ((row + column) % 2 == 1) {
                    cheapest_kept = smaller(cheapest_kept, up);
                    cheapest_flipped = smaller(cheapest_flipped, down);
                }
            }
            const int64_t whole = larger(kept, flipped);
            score += whole;
            least_loss = smaller(least_loss,
                                 whole - larger(kept - cheapest_kept, flipped - cheapest_flipped));
        }
        best = larger(best, leaves_one_out ? score - least_loss : score);
    }
    return best;
}
