/* One way to read plain integers. Each reader's file defines `const Reader VARIANT`.
 *
 * A reader may give up on anything, since the text is then read cell by cell. It must never
 * accept what that would refuse or read differently. So all readers agree on every input. */
#pragma once

#include "kernels/core/problem.h"

/* `at` is on a blank or at either end of the text. Nothing outside the text may be read. */
typedef struct {
    const char *begin, *at, *end;
} Cursor;

typedef struct {
    const char *idea;
    /* Reads `count` integers within `range`. False if the text holds anything else. */
    bool (*read)(Cursor *cursor, int32_t *values, int64_t count, Range range);
    const char *builds_on, *kind;
} Reader;

enum { MOST_DIGITS = 10 };

static inline bool is_blank(int32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool is_digit(int32_t character) {
    return character >= '0' && character <= '9';
}

static inline const char *skip_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

/* Reads one integer byte by byte. The wider readers use it near the ends of the text. */
ALWAYS_INLINE bool read_bytewise(Cursor *cursor, int32_t *value, Range range) {
    const char *const end = cursor->end;
    const char *at = skip_blanks(cursor->at, end);
    const bool negative = at < end && *at == '-';
    at += negative;
    const char *const first = at;
    uint64_t magnitude = 0;
    for (; at < end && is_digit(*at); at++) {
        magnitude = magnitude * 10 + (uint64_t)(*at - '0');
    }
    const int64_t number = (int64_t)(negative ? -magnitude : magnitude);
    *value = (int32_t)number;
    cursor->at = at;
    return at > first && at - first <= MOST_DIGITS && (at == end || is_blank(*at)) &&
           in_range(number, range);
}
