#include "bench/app/input/tidy.h"

#include "kernels/reader/reader.h"

#include <stdlib.h>
#include <string.h>

static const char *find(const char *at, const char *end, char character) {
    const char *const found = at < end ? memchr(at, character, (size_t)(end - at)) : NULL;
    return found ? found : end;
}

typedef struct {
    int64_t numbers, separators, oddities;
} Counts;

static inline uint8_t is_numeral(char character) {
    return (uint8_t)(character - '0') < 10;
}

static inline uint8_t is_gap(char character, char separator) {
    return ((uint8_t)character <= ' ') | (character == separator);
}

/* Looks at a character on each side. Byte-wide sums and no branches let the compiler take 16 or
 * more characters a step. */
static void tidy_piece(const char *restrict from, char *restrict to, int64_t length, char separator,
                       Counts *counts) {
    uint8_t numbers = 0, separators = 0, oddities = 0;
    for (int64_t index = 0; index < length; index++) {
        const uint8_t separates = from[index] == separator,
                      follows_numeral = is_numeral(from[index - 1]);
        numbers += (uint8_t)(is_gap(from[index - 1], separator) & !is_gap(from[index], separator));
        separators += separates;
        oddities |= (uint8_t)((follows_numeral ^ 1) &
                              (separates | ((from[index] == '0') & is_numeral(from[index + 1]))));
        to[index] = (char)(separates ? ' ' : from[index]);
    }
    *counts = (Counts){counts->numbers + numbers, counts->separators + separators,
                       counts->oddities | oddities};
}

bool tidy_line(TidyLine *line, const char *at, const char *end) {
    enum { PIECE = 240 };
    if (!line->next_line_feed || line->next_line_feed < at) {
        line->next_line_feed = find(at, end, '\n');
    }
    line->end = find(at, find(at, line->next_line_feed, '\r'), '#');
    while (line->end > at && is_blank(line->end[-1])) {
        line->end--;
    }
    line->separator = (char)(find(at, line->end, ';') < line->end ? ';' : ',');
    while (line->end > at && line->end[-1] == line->separator) { /* a spreadsheet's padding */
        line->end--;
    }
    const int64_t length = line->end - at;
    if (length < 2 || !is_numeral(line->end[-1]) || is_gap(*at, line->separator) ||
        (*at == '0' && is_numeral(at[1]))) {
        return false;
    }
    if ((size_t)length > line->capacity) {
        free(line->text);
        line->text = malloc((size_t)length);
        line->capacity = line->text ? (size_t)length : 0;
    }
    if (!line->text) {
        return false;
    }
    Counts counts = {.numbers = 1 + is_gap(line->end[-2], line->separator)};
    line->text[0] = *at;
    line->text[length - 1] = line->end[-1];
    for (int64_t done = 1; done < length - 1; done += PIECE) {
        tidy_piece(at + done, line->text + done, min64(PIECE, length - 1 - done), line->separator,
                   &counts);
    }
    line->numbers = counts.numbers;
    line->separator = (char)(counts.separators ? line->separator : 0);
    return !counts.oddities && (counts.separators == 0 || counts.separators == counts.numbers - 1);
}
