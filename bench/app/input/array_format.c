/* The arguments of the judge's function, with no header: [[1,2],[3,4]], [[5,6],[7,8]], 5. Each may
 * have a label, and the first array is read twice: once for the size. */
#include "bench/app/input/numbers.h"

typedef struct {
    Reading *reading;
    int32_t size[2];       /* rows and columns; each is 0 until the first array or row has ended */
    bool has_spaced_comma; /* inside a row */
    Token after_tight_comma; /* the first three digits that directly follow one */
    size_t previous_length;  /* of the latest cell */
    /* The rows' length if such digits were thousands: 0 before the first row, and -1 once two
     * differ. */
    int32_t joined_length;
} Arrays;

/* Moves to the next token, past line ends and at most one separator. */
static TokenKind advance(Reading *reading) {
    bool separator_allowed =
        reading->token.kind == TOKEN_WORD || reading->token.kind == TOKEN_CLOSE;
    for (;;) {
        const TokenKind previous = reading->token.kind;
        reading->token = lexer_next(&reading->lexer, false);
        const TokenKind kind = reading->token.kind;
        if (separator_allowed &&
            (kind == TOKEN_COMMA || (kind == TOKEN_SEMICOLON && previous == TOKEN_CLOSE))) {
            separator_allowed = false;
        } else if (kind != TOKEN_NEWLINE) {
            return kind;
        }
    }
}

/* The same, past the field's label. */
static bool advance_to(Reading *reading, const Field *field) {
    if (advance(reading) != TOKEN_LABEL) {
        return true;
    }
    const bool taken = take_label(reading, field);
    (void)advance(reading);
    return taken;
}

/* Checks that `count` rows or cells may be followed by the latest token. */
static bool check_count(Arrays *arrays, int32_t side, int32_t count) {
    Reading *const reading = arrays->reading;
    int32_t *const known = &arrays->size[side];
    const Range range =
        allowed_range(reading->options, header_field(reading->options->problem, side));
    const int32_t least = *known ? *known : range.low, most = *known ? *known : range.high;
    const bool closed = reading->token.kind == TOKEN_CLOSE;
    if (closed ? count < least : count >= most) {
        const char *const bound = closed ? "at least" : "at most";
        return refuse_token(reading, "%s %d %s", *known ? "exactly" : bound, closed ? least : most,
                            side == 0 ? "rows in the array" : "cells in the row");
    }
    *known = closed ? count : *known;
    return true;
}

/* Counts in *joined the cells that could be the end of the one before, as in 1,200. */
static bool check_comma(Arrays *arrays, int32_t *joined) {
    Reading *const reading = arrays->reading;
    const Token *const token = &reading->token;
    const bool is_tight = token->start.at[-1] == ',';
    arrays->has_spaced_comma |=
        !is_tight && token->start.at[-1] != '"' && token->start.at != token->start.line_start;
    if (is_tight && token->length == 3 && arrays->previous_length <= 3) {
        arrays->after_tight_comma =
            arrays->after_tight_comma.length ? arrays->after_tight_comma : *token;
        ++*joined;
    }
    return !continues_number(token, arrays->previous_length) ||
           refuse_token(reading, "a cell, not what looks like part of a longer number");
}

/* There is no header to say whether 1,200 is one cell or two. It is in doubt if other commas have a
 * space after them, and both readings give whole grids. */
static bool check_thousands(Arrays *arrays) {
    if (!arrays->after_tight_comma.length || !arrays->has_spaced_comma ||
        arrays->joined_length < 0) {
        return true;
    }
    arrays->reading->token = arrays->after_tight_comma;
    return refuse_token(arrays->reading, "a cell, not what looks like part of a longer number");
}

static bool read_row(Arrays *arrays, int32_t layer, int32_t row) {
    Reading *const reading = arrays->reading;
    if (reading->token.kind != TOKEN_OPEN) {
        return refuse_token(reading, "'[' to start a row");
    }
    for (int32_t column = 0, joined = 0;; column++) {
        const bool closed = advance(reading) == TOKEN_CLOSE;
        int32_t value = 0;
        if (!check_count(arrays, 1, column)) {
            return false;
        }
        if (closed) {
            const bool is_alike =
                !arrays->joined_length || arrays->joined_length == column - joined;
            arrays->joined_length = is_alike ? column - joined : -1;
            return true;
        }
        if (!take_number(reading, &reading->options->problem->layers[layer], &value) ||
            (column > 0 && !check_comma(arrays, &joined))) {
            return false;
        }
        arrays->previous_length = reading->token.length;
        if (reading->instance) {
            instance_set(reading->instance, layer, (int64_t)row * reading->columns + column, value);
        }
    }
}

static bool read_array(Arrays *arrays, int32_t layer) {
    Reading *const reading = arrays->reading;
    if (!advance_to(reading, &reading->options->problem->layers[layer])) {
        return false;
    }
    if (reading->token.kind != TOKEN_OPEN) {
        return refuse_token(reading, "'[' to start an array");
    }
    reading->header_place = layer == 0 ? place_of(reading->token.start) : reading->header_place;

    for (int32_t row = 0;; row++) {
        const bool closed = advance(reading) == TOKEN_CLOSE;
        if (!check_count(arrays, 0, row) || (!closed && !read_row(arrays, layer, row))) {
            return false;
        }
        if (closed) {
            return true;
        }
    }
}

bool read_array_format(Reading *reading) {
    const Problem *const problem = reading->options->problem;
    const Lexer start = reading->lexer;
    Arrays arrays = {.reading = reading};
    bool read = read_array(&arrays, 0);
    reading->header[0] = arrays.size[0];
    reading->header[1] = arrays.size[1];
    read = read && accept_header(reading);
    reading->lexer = start;
    reading->token.kind = TOKEN_END;
    for (int32_t layer = 0; read && layer < problem->layer_count; layer++) {
        read = read_array(&arrays, layer);
    }
    read = read && check_thousands(&arrays);
    for (int32_t index = 0; read && index < problem->parameter_count; index++) {
        int32_t *const value =
            reading->instance ? &reading->instance->parameters[index] : &(int32_t){0};
        read = advance_to(reading, &problem->parameters[index]) &&
               take_number(reading, &problem->parameters[index], value);
    }
    if (read && advance(reading) == TOKEN_SEMICOLON) {
        (void)advance(reading);
    }
    return read &&
           (reading->token.kind == TOKEN_END || refuse_token(reading, "the end of the input"));
}
