/* One attempt to read a messy text: the state and steps that both formats share. */
#pragma once

#include "bench/app/input/lexer.h"

typedef struct {
    Lexer lexer;
    const ParseOptions *options;
    bool thousands;  /* 1,100 is one number */
    bool digit_rows; /* 0120 is a row of four cells */
    /* Where the cells go. NULL on a dry run, which checks everything and finds the header. */
    Instance *instance;

    int32_t header[MOST_HEADER_FIELDS]; /* rows, columns, parameters */
    bool header_known;
    Place header_place;
    Token token; /* the latest */
    bool saw_thousands, saw_digit_row;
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

/* Checks the header's size against the problem's limits. */
bool accept_header(Reading *reading);

/* The two formats. Each reads to the end of the text. */
bool read_grid_format(Reading *reading);
bool read_array_format(Reading *reading);
