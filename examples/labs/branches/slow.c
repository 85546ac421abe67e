/* Cause: branches. The CPU cannot guess which values are kept. */
#include <stddef.h>
#include <stdint.h>

size_t keep_large(const int32_t *values, size_t n, int32_t *kept) {
    size_t count = 0;
    for (size_t index = 0; index < n; index++) {
        if (values[index] >= 500) {
            kept[count++] = values[index];
        }
    }
    return count;
}
