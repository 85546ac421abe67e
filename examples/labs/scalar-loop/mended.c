/* Sixteen bytes at a time, in the vector type that gcc and clang offer on every CPU. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t Bytes __attribute__((vector_size(16)));

void brighten(const uint8_t *pixels, size_t n, uint8_t amount, uint8_t *bright) {
    size_t index = 0;
    for (; index + sizeof(Bytes) <= n; index += sizeof(Bytes)) {
        Bytes some;
        memcpy(&some, pixels + index, sizeof some);
        const Bytes sums = some + amount;
        const Bytes capped = sums | (Bytes)(sums < some); /* all ones where a sum wrapped round */
        memcpy(bright + index, &capped, sizeof capped);
    }
    for (; index < n; index++) {
        const int32_t sum = pixels[index] + amount;
        bright[index] = (uint8_t)(sum < 255 ? sum : 255);
    }
}
