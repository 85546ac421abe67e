/* Cause: throughput. At -O2, gcc leaves this loop to work on one byte at a time. */
#include <stddef.h>
#include <stdint.h>

void brighten(const uint8_t *pixels, size_t n, uint8_t amount, uint8_t *bright) {
    for (size_t index = 0; index < n; index++) {
        const int32_t sum = pixels[index] + amount;
        bright[index] = (uint8_t)(sum < 255 ? sum : 255);
    }
}
