/* The arguments of the judge's function, with no header: [[1,2],[3,4]], [[5,6],[7,8]], 5. */
#include "bench/app/input/numbers.h"

/* Moves to the next token, past line ends and at most one comma. */
static TokenKind advance(Reading *reading) {
    bool comma_allowed = reading->token.kind == TOKEN_WORD || reading->token.kind == TOKEN_CLOSE;
    for (;;) {
        lexer_token(&reading->lexer, false, &reading->token);
        if (reading->token.kind == TOKEN_COMMA && comma_allowed) {
            comma_allowed = false;
        } else if (reading->token.kind != TOKEN_NEWLINE) {
            return reading->token.kind;
        }
    }
}

/* The first row sets the number of columns and the first array that of rows; `*known` is 0 until
 * then. Checks that `count` of them may be followed by the latest token. */
static bool check_count(Reading *reading, int32_t field, int32_t count) {
    int32_t *const known = &reading->header[field];
    const Range range =
        allowed_range(reading->options, header_field(reading->options->problem, field));
    const int32_t least = *known ? *known : range.low, most = *known ? *known : range.high;
    const bool closed = reading->token.kind == TOKEN_CLOSE;
    const char *const things = field == 0 ? "rows in the array" : "cells in the row";
    if (closed ? count < least : count >= most) {
        return refuse_token(reading, "%s %d %s",
                            *known   ? "exactly"
                            : closed ? "at least"
                                     : "at most",
                            closed ? least : most, things);
    }
    *known = closed ? count : *known;
    return true;
}

static bool read_row(Reading *reading, int32_t layer, int32_t row) {
    if (reading->token.kind != TOKEN_OPEN) {
        return refuse_token(reading, "'[' to start a row");
    }
    for (int32_t column = 0;; column++) {
        const bool closed = advance(reading) == TOKEN_CLOSE;
        int32_t value = 0;
        if (!check_count(reading, 1, column)) {
            return false;
        }
        if (closed) {
            return true;
        }
        if (!take_number(reading, &reading->options->problem->layers[layer], &value)) {
            return false;
        }
        if (reading->instance) {
            instance_set(reading->instance, layer,
                         (int64_t)row * reading->instance->columns + column, value);
        }
    }
}

static bool read_array(Reading *reading, int32_t layer) {
    if (advance(reading) != TOKEN_OPEN) {
        return refuse_token(reading, "'[' to start an array");
    }
    reading->header_place = layer == 0 ? reading->token.start.place : reading->header_place;
    for (int32_t row = 0;; row++) {
        const bool closed = advance(reading) == TOKEN_CLOSE;
        if (!check_count(reading, 0, row)) {
            return false;
        }
        if (closed) {
            return accept_header(reading);
        }
        if (!read_row(reading, layer, row)) {
            return false;
        }
    }
}

bool read_array_format(Reading *reading) {
    const Problem *const problem = reading->options->problem;
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        if (!read_array(reading, layer)) {
            return false;
        }
    }
    (void)advance(reading);
    return take_number(reading, &problem->parameters[0], &reading->header[2]) &&
           (advance(reading) == TOKEN_END || refuse_token(reading, "the end of the input"));
}
