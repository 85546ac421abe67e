/* Eight sums grow side by side. */
#include <stddef.h>

float sum(const float *values, size_t n) {
    float totals[8] = {0};
    size_t index = 0;
    for (; index + 8 <= n; index += 8) {
        for (size_t lane = 0; lane < 8; lane++) {
            totals[lane] += values[index + lane];
        }
    }
    float total = 0;
    for (; index < n; index++) {
        total += values[index];
    }
    for (size_t lane = 0; lane < 8; lane++) {
        total += totals[lane];
    }
    return total;
}
