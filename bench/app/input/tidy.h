/* Making an ordinary line of a messy file plain, so that the fast reader can take it. */
#pragma once

#include "kernels/core/arithmetic.h"

typedef struct {
    char *text; /* release with free() */
    size_t capacity;
    const char *next_line_feed; /* remembered, since a file may have none */

    /* Of the latest line */
    const char *end; /* in the source, before any comment */
    int64_t numbers;
    char separator; /* ',' or ';', or 0 for blanks alone */
} TidyLine;

/* Copies the rest of a line to `text`, with blanks for its separators, and counts its numbers.
 * False unless one kind of separator stands between all of them, and none starts with a needless 0.
 * Any other character is left for the reader to refuse. Sets `end` either way. */
bool tidy_line(TidyLine *line, const char *at, const char *end);
