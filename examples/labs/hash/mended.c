/* Four bytes are combined on the side, so the chain has a quarter of the links. */
#include <stddef.h>
#include <stdint.h>

uint32_t hash_block(const uint8_t block[4096]) {
    const uint32_t factor = 65599;
    const uint32_t square = factor * factor;
    uint32_t hash = 0;
    for (const uint8_t *four = block; four < block + 4096; four += 4) {
        hash = hash * (square * square) +
               (four[0] * (square * factor) + four[1] * square + four[2] * factor + four[3]);
    }
    return hash;
}
