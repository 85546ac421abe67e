/* Bytes: a hand-written loop, with no format string, locale or lock.
 *
 * Invariant: `magnitude` is the value of the digits so far. O(bytes), with one mispredicted branch
 * wherever a number's length changes. */
#include "kernels/reader/reader.h"

static bool read_numbers(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    const char *at = cursor->at, *const end = cursor->end;
    for (int64_t index = 0; index < count; index++) {
        at = skip_blanks(at, end);
        const bool negative = at < end && *at == '-';
        at += negative;
        const char *const first = at;
        uint64_t magnitude = 0;
        for (; at < end && is_digit(*at); at++) {
            magnitude = magnitude * 10 + (uint64_t)(*at - '0');
        }
        const int64_t number = (int64_t)(negative ? -magnitude : magnitude);
        if (at == first || at - first > MOST_DIGITS || (at < end && !is_blank(*at)) ||
            !in_range(number, range)) {
            return false;
        }
        values[index] = (int32_t)number;
    }
    cursor->at = at;
    return true;
}

const Reader VARIANT = {
    .idea = "convert the digits in a plain loop over the bytes",
    .kind = LESS_WORK,
    .read = read_numbers,
    .builds_on = "scanf",
};
