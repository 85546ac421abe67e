/* Cause: latency. Each addition waits for the one before. */
#include <stddef.h>

float sum(const float *values, size_t n) {
    float total = 0;
    for (size_t index = 0; index < n; index++) {
        total += values[index];
    }
    return total;
}
