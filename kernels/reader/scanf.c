/* scanf: one call of the C library per number, as most submissions do.
 *
 * Invariant: the width limit keeps a number from overflowing, and a blank must follow it.
 * O(bytes), with a format string interpreted for every number. */
#include "kernels/reader/reader.h"

#include <inttypes.h>
#include <stdio.h>

static bool read_number(FILE *stream, int32_t *value, Range range) {
    int64_t number = 0;
    if (fscanf(stream, "%18" SCNd64, &number) != 1 || !in_range(number, range)) {
        return false;
    }
    *value = (int32_t)number;
    const int next = getc_unlocked(stream);
    return next == EOF || is_blank(next);
}

static bool read_numbers(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    FILE *const stream = fmemopen((void *)cursor->at, (size_t)(cursor->end - cursor->at), "r");
    if (!stream) {
        return false;
    }
    int64_t done = 0;
    while (done < count && read_number(stream, &values[done], range)) {
        done++;
    }
    cursor->at += max64(ftell(stream) - !feof(stream), 0); /* back onto the last blank */
    return fclose(stream) == 0 && done == count;
}

const Reader VARIANT = {
    .idea = "call scanf once for each number",
    .kind = PLAIN_LOOP,
    .read = read_numbers,
};
