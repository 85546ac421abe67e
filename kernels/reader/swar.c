/* SWAR ("SIMD within a register"): one 64-bit word finds and converts up to eight digits.
 *
 * Invariant: the text is little-endian in a word, so shifting left pads a number with leading
 * zeros. O(numbers). */
#include "kernels/reader/reader.h"

#include <string.h>

#define EVERY_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

enum { LOOKAHEAD = 18 }; /* a sign, two words and a blank */

/* Digits become the bytes 0 to 9, and all else something larger. */
static uint64_t load_digits(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word ^ EVERY_BYTE('0');
}

/* A carry out of a byte spoils only those after it, and that byte is no digit. */
static int32_t count_digits(uint64_t word) {
    const uint64_t others = ((word + EVERY_BYTE(0x80 - 10)) | word) & EVERY_BYTE(0x80);
    return others ? lowest_bit(others) / 8 : 8;
}

/* Each multiplication joins neighbours: digits to pairs, pairs to fours, fours to eight. */
static int64_t convert_eight(uint64_t word) {
    word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
    word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
    return (int64_t)((word * (UINT64_C(10000) << 32 | 1)) >> 32);
}

ALWAYS_INLINE bool read_by_words(Cursor *cursor, int32_t *value, Range range) {
    const int64_t negative = *cursor->at == '-';
    const char *const first = cursor->at + negative;
    const uint64_t head = load_digits(first), tail = load_digits(first + 8);
    int32_t length = count_digits(head);
    length += length == 8 ? count_digits(tail) : 0;
    if (length == 0 || length > MOST_DIGITS || !is_blank(first[length])) {
        return false;
    }
    int64_t magnitude;
    if (length < 8) {
        magnitude = convert_eight(head << (64 - 8 * length));
    } else {
        const uint64_t leading = (head & 0xFFFF) << (8 * (MOST_DIGITS - length)) & 0xFFFF;
        magnitude = convert_eight(load_digits(first + length - 8)) +
                    (int64_t)((leading & 0xFF) * 10 + (leading >> 8)) * 100000000;
    }
    const int64_t number = (magnitude ^ -negative) + negative;
    *value = (int32_t)number;
    cursor->at = first + length;
    return in_range(number, range);
}

static bool read_numbers(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    Cursor local = *cursor;
    for (int64_t index = 0; index < count; index++) {
        local.at = skip_blanks(local.at, local.end);
        /* One digit is not worth a word, and its branch predicts well. */
        const bool by_words = local.end - local.at >= LOOKAHEAD && range.high > 9;
        if (!(by_words ? read_by_words(&local, &values[index], range)
                       : read_bytewise(&local, &values[index], range))) {
            return false;
        }
    }
    *cursor = local;
    return true;
}

const Reader VARIANT = {
    .idea = "convert eight digits at once, inside one 64-bit integer",
    .kind = VECTORS,
    .read = read_numbers,
    .builds_on = "bytes",
};
