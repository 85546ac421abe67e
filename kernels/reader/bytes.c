/* Bytes: a hand-written loop, with no format string, locale or lock.
 *
 * Invariant: `magnitude` is the value of the digits so far. O(bytes), with one mispredicted branch
 * wherever a number's length changes. The loop is read_bytewise() in reader.h. */
#include "kernels/reader/reader.h"

static bool read_numbers(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    Cursor local = *cursor;
    for (int64_t index = 0; index < count; index++) {
        if (!read_bytewise(&local, &values[index], range)) {
            return false;
        }
    }
    *cursor = local;
    return true;
}

const Reader VARIANT = {
    .idea = "a hand-written loop over the bytes",
    .read = read_numbers,
};
