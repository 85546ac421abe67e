/* Cause: throughput. The divider starts a division only every few cycles. */
#include <stddef.h>
#include <stdint.h>

void divide(const uint16_t *values, size_t n, uint16_t divisor, uint16_t *quotients) {
    for (size_t index = 0; index < n; index++) {
        quotients[index] = values[index] / divisor;
    }
}
