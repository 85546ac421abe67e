/* The reference. Random bytes end it at once, so time it with --shape lowest. */
#include <stddef.h>
#include <stdint.h>

size_t find_non_ascii(const uint8_t *text, size_t n) {
    size_t place = 0;
    while (place < n && text[place] < 128) {
        place++;
    }
    return place;
}
