/* The reciprocal is too large by at most 1 in 2^32. A value below 2^16 makes that less than
 * 1 in 2^16, which cannot reach the next quotient, since the divisor is below 2^16 too. */
#include <stddef.h>
#include <stdint.h>

void divide(const uint16_t *values, size_t n, uint16_t divisor, uint16_t *quotients) {
    const uint64_t reciprocal = (UINT64_C(1) << 32) / divisor + 1;
    for (size_t index = 0; index < n; index++) {
        quotients[index] = (uint16_t)(values[index] * reciprocal >> 32);
    }
}
