/* Cause: latency. Each multiplication waits for the one before. */
#include <stddef.h>
#include <stdint.h>

uint32_t hash_block(const uint8_t block[4096]) {
    uint32_t hash = 0;
    for (size_t index = 0; index < 4096; index++) {
        hash = hash * 65599 + block[index];
    }
    return hash;
}
