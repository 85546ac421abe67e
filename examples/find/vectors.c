/* Four vectors of 16 bytes are merged, so that one test covers 64 bytes. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Vector __attribute__((vector_size(16)));

static Vector load(const uint8_t *bytes) {
    Vector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static bool is_ascii(Vector bytes) {
    return ((bytes[0] | bytes[1]) & UINT64_C(0x8080808080808080)) == 0;
}

size_t find_non_ascii(const uint8_t *text, size_t n) {
    size_t place = 0;
    for (; place + 64 <= n; place += 64) {
        const uint8_t *const block = text + place;
        if (!is_ascii(load(block) | load(block + 16) | load(block + 32) | load(block + 48))) {
            break;
        }
    }
    while (place + 16 <= n && is_ascii(load(text + place))) {
        place += 16;
    }
    while (place < n && text[place] < 128) {
        place++;
    }
    return place;
}
