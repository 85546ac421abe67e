#include "bench/app/input/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool refuse_at(Reading *reading, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reading->diagnosis.message, MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    reading->diagnosis.place = place;
    return false;
}

bool refuse_token(Reading *reading, const char *expected, ...) {
    char wanted[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(wanted, sizeof wanted, expected, arguments);
    va_end(arguments);
    const Token *const token = &reading->token;
    if (token->kind == TOKEN_END) {
        return refuse_at(reading, token->start.place, "expected %s, found the end of the input",
                         wanted);
    }
    return refuse_at(reading, token->start.place, "expected %s, found '%s%s'", wanted, token->text,
                     token->length > SHOWN_LENGTH ? "..." : "");
}

/* Commas must set off groups of three digits, after a first group that is no zero. */
static bool has_thousands(const char *digits) {
    const size_t first = strspn(digits, "0123456789");
    if (first == 0 || first > 3 || digits[0] == '0' || digits[first] != ',') {
        return false;
    }
    for (digits += first; *digits == ','; digits += 4) {
        if (strspn(digits + 1, "0123456789") != 3) {
            return false;
        }
    }
    return true;
}

/* Spreadsheets write 5 as 5.0 or 5.00. But 5.000 is five thousand in much of the world. */
static bool is_empty_fraction(const char *rest) {
    return *rest == '\0' || strcmp(rest, ".0") == 0 || strcmp(rest, ".00") == 0;
}

bool take_number(Reading *reading, const Field *field, int32_t *value) {
    const Token *const token = &reading->token;
    const Range range = allowed_range(reading->options, field);
    const char *const digits = token->text + (token->text[0] == '-' || token->text[0] == '+');
    const bool grouped = (reading->thousands || token->quoted) && has_thousands(digits);
    reading->saw_thousands |= grouped;
    int64_t magnitude = 0;
    const char *rest = digits;
    for (; is_digit(*rest) || (grouped && *rest == ','); rest++) {
        magnitude = *rest == ',' ? magnitude : min64(magnitude * 10 + (*rest - '0'), INT32_MAX);
    }
    const int64_t number = token->text[0] == '-' ? -magnitude : magnitude;
    const bool whole = rest > digits && is_empty_fraction(rest) && token->length <= SHOWN_LENGTH;
    if (token->kind != TOKEN_WORD || !whole || !in_range(number, range)) {
        return refuse_token(reading, "%s, a whole number in %d..%d%s", field->name, range.low,
                            range.high,
                            has_contest_limits(reading->options) ? " in the contest" : "");
    }
    *value = (int32_t)number;
    return true;
}

bool accept_header(Reading *reading) {
    const int32_t rows = reading->header[0], columns = reading->header[1];
    const char *const broken = problem_check_size(reading->options->problem, rows, columns);
    reading->header_known = !broken;
    return !broken ||
           refuse_at(reading, reading->header_place, "%s, found %d x %d", broken, rows, columns);
}
