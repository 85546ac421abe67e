/* With one bit for each flag, the table fits in the cache. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

uint64_t count_members(const uint32_t *keys, size_t n, const uint32_t *queries, size_t m) {
    uint8_t *const table = calloc(2 * n, sizeof *table);
    if (!table) {
        abort();
    }
    for (size_t index = 0; index < n; index++) {
        table[keys[index] / 8] |= (uint8_t)(1 << keys[index] % 8);
    }
    uint64_t count = 0;
    for (size_t index = 0; index < m; index++) {
        count += table[queries[index] / 8] >> queries[index] % 8 & 1;
    }
    free(table);
    return count;
}
