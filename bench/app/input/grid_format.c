/* The judge's format as people save it: a header, then the cells, with any separators. */
#include "bench/app/input/numbers.h"

#include <inttypes.h>

/* Moves to the next word or to the end. A spreadsheet's padding is dropped, but an empty cell
 * between two numbers is a hole in the grid. */
static bool next_word(Reading *reading) {
    Token *const token = &reading->token;
    bool same_line = token->kind == TOKEN_WORD;
    const size_t previous_end = reading->lexer.place.offset;
    int32_t separators = 0;
    Place hole = {0};
    for (;;) {
        lexer_token(&reading->lexer, reading->thousands, token);
        if (token->kind == TOKEN_SEMICOLON && reading->thousands) {
            return refuse_token(reading, "no semicolons where a comma may be a decimal point");
        }
        if (token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON) {
            hole = ++separators == 2 ? token->start.place : hole;
        } else if (token->kind == TOKEN_NEWLINE) {
            same_line = false;
        } else {
            break;
        }
    }
    if (token->kind != TOKEN_WORD || !same_line) {
        return true;
    }
    if (hole.line) {
        return refuse_at(reading, hole, "expected a number, found an empty cell");
    }
    const size_t character_size = reading->lexer.encoding == UTF_8 ? 1 : 2;
    if (separators == 1 && token->start.place.offset == previous_end + character_size &&
        token->length == 3 && token->text[0] == '0' && is_digit(token->text[1])) {
        return refuse_token(reading, "a cell, not what looks like part of a longer number");
    }
    return true;
}

static bool read_header(Reading *reading) {
    const Problem *const problem = reading->options->problem;
    for (int32_t field = 0; field < header_count(problem); field++) {
        if (!next_word(reading) ||
            !take_number(reading, header_field(problem, field),
                         &reading->header[field + (field > 0 && problem->square)])) {
            return false;
        }
        reading->header_place = field == 0 ? reading->token.start.place : reading->header_place;
    }
    reading->header[1] = reading->header[side_count(problem) - 1];
    return accept_header(reading);
}

static bool take_digit_row(Reading *reading, int32_t layer, int64_t first_cell) {
    const Field *const field = &reading->options->problem->layers[layer];
    const int32_t columns = reading->header[1];
    if (reading->token.length != columns || first_cell % columns != 0) {
        return refuse_token(reading, "one cell, or a row of %d", columns);
    }
    reading->saw_digit_row = true;
    Lexer row = reading->token.start;
    for (int32_t column = 0; column < columns; column++) {
        const Place place = row.place;
        const int32_t character = lexer_character(&row);
        if (!in_range(character - '0', field->limit)) {
            return refuse_at(reading, place, "expected %s in %d..%d, found '%c'", field->name,
                             field->limit.low, field->limit.high,
                             character > ' ' && character <= '~' ? character : '?');
        }
        if (reading->instance) {
            instance_set(reading->instance, layer, first_cell + column, character - '0');
        }
    }
    return true;
}

static bool read_layer(Reading *reading, int32_t layer) {
    const Problem *const problem = reading->options->problem;
    const Field *const field = &problem->layers[layer];
    const int32_t rows = reading->header[0], columns = reading->header[1];
    const int64_t cells = (int64_t)rows * columns;
    for (int64_t cell = 0; cell < cells; cell++) {
        const int64_t previous_line = reading->token.start.place.line;
        if (!next_word(reading)) {
            return false;
        }
        if (reading->token.kind == TOKEN_END) {
            return refuse_token(
                reading,
                "%s (the %d x %d header needs %" PRId64 " numbers, and there are only %" PRId64 ")",
                field->name, rows, columns, cells * problem->layer_count, cells * layer + cell);
        }
        /* Or too many lines of cells such as 100,200 could pass for one large number each. */
        if (reading->thousands && cell % columns != 0 &&
            reading->token.start.place.line != previous_line) {
            return refuse_token(reading, "a row of %d on one line", columns);
        }
        int32_t value = 0;
        if (reading->digit_rows && field->limit.high <= 9 && reading->token.length > 1) {
            if (!take_digit_row(reading, layer, cell)) {
                return false;
            }
            cell += columns - 1;
        } else if (!take_number(reading, field, &value)) {
            return false;
        } else if (reading->instance) {
            instance_set(reading->instance, layer, cell, value);
        }
    }
    return true;
}

bool read_grid_format(Reading *reading) {
    bool read = read_header(reading);
    for (int32_t layer = 0; read && layer < reading->options->problem->layer_count; layer++) {
        read = read_layer(reading, layer);
    }
    return read && next_word(reading) &&
           (reading->token.kind == TOKEN_END ||
            refuse_token(reading, "the end of the input after a %d x %d grid", reading->header[0],
                         reading->header[1]));
}
