/* One attempt to read a messy text: the state and steps that both formats share. */
#pragma once

#include "bench/app/input/lexer.h"

typedef struct {
    Lexer lexer;
    const ParseOptions *options;
    bool thousands;   /* 1,100 is one number */
    bool zero_padded; /* 01 is one number, not a row of two cells */
    double
        title_numbers[2]; /* the first two in a title, which might have been the header; else 0 */
    bool keeps_cells;     /* false for a preview, which allocates nothing */

    Instance *instance; /* NULL until the header is known, and where the text is too short for it */
    int32_t header[MOST_HEADER_FIELDS];
    int32_t rows, columns; /* 0 until known */
    Place header_place;
    Token token;                      /* the latest */
    bool saw_thousands, saw_millions; /* 1,100 might be a decimal, but 1,100,000 is none */
    bool saw_digit_row;
    Diagnosis diagnosis;
} Reading;

/* Records why the text is refused at `place`. Returns false. */
bool refuse_at(Reading *reading, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Refuses the latest token: "expected ..., found ...". */
bool refuse_token(Reading *reading, const char *expected, ...)
    __attribute__((format(printf, 2, 3)));

/* Takes the latest token as an integer in the field's range. */
bool take_number(Reading *reading, const Field *field, int32_t *value);

/* Whether the token looks like the 000 of 1,000. Cells that are all padded with zeros do not. */
static inline bool continues_number(const Token *token, size_t previous_length) {
    const char *const text = token->start.at;
    return text[-1] == ',' && token->length == 3 && text[0] == '0' && is_digit(text[1]) &&
           previous_length < 3;
}

/* Takes the latest token as the label of this field. One that names another field is refused, since
 * fields are known by their order alone. */
bool take_label(Reading *reading, const Field *field);

/* Checks the header's size against the problem's limits, and makes the instance if the rest of the
 * text could fill it. */
bool accept_header(Reading *reading);

/* Has the fast reader take `count` plain numbers as the cells from `first` on, counted through all
 * layers. False if it gives up. */
bool read_cells(Cursor *cursor, const ParseOptions *options, Instance *instance, int64_t first,
                int64_t count);

/* The two formats. Each reads to the end of the text. */
bool read_grid_format(Reading *reading);
bool read_array_format(Reading *reading);
