/* Cause: memory. Eight bytes for each flag make the table too large for the cache. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

uint64_t count_members(const uint32_t *keys, size_t n, const uint32_t *queries, size_t m) {
    uint64_t *const table = calloc(16 * n, sizeof *table);
    if (!table) {
        abort();
    }
    for (size_t index = 0; index < n; index++) {
        table[keys[index]] = 1;
    }
    uint64_t count = 0;
    for (size_t index = 0; index < m; index++) {
        count += table[queries[index]];
    }
    free(table);
    return count;
}
