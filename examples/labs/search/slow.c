/* Cause: branches. Each step of a binary search is the toss of a coin. */
#include <stddef.h>
#include <stdint.h>

void rank_all(const int32_t *sorted, size_t n, const int32_t *queries, size_t m, uint32_t *ranks) {
    for (size_t query = 0; query < m; query++) {
        size_t first = 0;
        for (size_t length = n; length > 0;) {
            const size_t half = length / 2;
            if (sorted[first + half] < queries[query]) {
                first += half + 1;
                length -= half + 1;
            } else {
                length = half;
            }
        }
        ranks[query] = (uint32_t)first;
    }
}
