/* Every value is stored, and only a large one moves the end on. */
#include <stddef.h>
#include <stdint.h>

size_t keep_large(const int32_t *values, size_t n, int32_t *kept) {
    size_t count = 0;
    for (size_t index = 0; index < n; index++) {
        kept[count] = values[index];
        count += values[index] >= 500;
    }
    return count;
}
