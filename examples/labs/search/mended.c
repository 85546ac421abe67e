/* The lengths are the same for every query, and the comparison only feeds a sum. */
#include <stddef.h>
#include <stdint.h>

void rank_all(const int32_t *sorted, size_t n, const int32_t *queries, size_t m, uint32_t *ranks) {
    for (size_t query = 0; query < m; query++) {
        size_t first = 0;
        for (size_t length = n; length > 1; length -= length / 2) {
            first += (sorted[first + length / 2 - 1] < queries[query]) * (length / 2);
        }
        ranks[query] = (uint32_t)(first + (sorted[first] < queries[query]));
    }
}
