/* A text is tried under each reading of its commas and runs of digits, the plainest first. Each
 * reading yields a different count of numbers, so the header lets at most one of them fit. */
#include "bench/app/input/fallback.h"

#include "bench/app/input/numbers.h"

#include <string.h>

static void first_significant_token(Lexer *lexer, Token *token) {
    do {
        lexer_token(lexer, false, token);
    } while (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_COMMA ||
             token->kind == TOKEN_SEMICOLON);
}

static bool could_start_input(const Token *token) {
    return token->kind == TOKEN_OPEN ||
           (token->kind == TOKEN_WORD && strchr("+-0123456789", token->text[0]));
}

/* A title is a first line with a word that has no digit, or a first word that is no number. */
static void skip_title(Reading *reading, bool *looks_like_input) {
    Lexer lexer = reading->lexer;
    Token token;
    first_significant_token(&lexer, &token);
    const int64_t line = token.start.place.line;
    *looks_like_input = could_start_input(&token);
    bool is_title = token.kind == TOKEN_WORD && !*looks_like_input;
    for (; token.kind != TOKEN_NEWLINE && token.kind != TOKEN_END;
         lexer_token(&lexer, false, &token)) {
        is_title |= token.kind == TOKEN_WORD && !strpbrk(token.text, "0123456789");
    }
    if (is_title && token.kind != TOKEN_END) {
        reading->lexer = lexer;
        reading->diagnosis.title_line = line;
    }
}

static bool attempt(Reading *reading) {
    Lexer ahead = reading->lexer;
    Token first;
    first_significant_token(&ahead, &first);
    return first.kind == TOKEN_OPEN && reading->options->problem->takes_arrays
               ? read_array_format(reading)
               : read_grid_format(reading);
}

/* Whether a failed reading explains the text better than the one before. */
static bool explains_better(const Reading *later, const Reading *earlier) {
    if (later->saw_digit_row != earlier->saw_digit_row) {
        return later->saw_digit_row;
    }
    return later->saw_thousands && later->diagnosis.place.offset > earlier->diagnosis.place.offset;
}

/* Dry runs. On success *plan is ready to run again for real; otherwise it holds the diagnosis. */
static bool choose_reading(const Reading *start, Reading *plan) {
    for (int32_t choice = 0; choice < 4; choice++) {
        Reading reading = *start;
        reading.digit_rows = choice & 1;
        reading.thousands = choice & 2;
        const bool fits = attempt(&reading);
        if (fits || choice == 0 || explains_better(&reading, plan)) {
            *plan = reading;
        }
        if (fits) {
            plan->lexer = start->lexer;
            plan->token.kind = TOKEN_END;
            return true;
        }
    }
    return false;
}

static bool plan_reading(const char *text, size_t length, const ParseOptions *options,
                         Reading *plan) {
    const Reading whole = {.lexer = lexer_start(text, length), .options = options};
    Reading untitled = whole;
    bool looks_like_input = false;
    skip_title(&untitled, &looks_like_input);
    if (choose_reading(&untitled, plan)) {
        return true;
    }
    /* Then that line was more likely a header with a slip in it. */
    return untitled.diagnosis.title_line && looks_like_input && choose_reading(&whole, plan);
}

Instance *parse_messy(const char *text, size_t length, const ParseOptions *options,
                      Diagnosis *diagnosis) {
    Reading reading;
    if (plan_reading(text, length, options, &reading)) {
        reading.instance = instance_create(options->problem, reading.header[0], reading.header[1]);
        if (!reading.instance) {
            reading.diagnosis.out_of_memory = true;
            (void)refuse_at(&reading, (Place){0}, "out of memory for a %d x %d grid",
                            reading.header[0], reading.header[1]);
        }
    }
    if (reading.instance) {
        (void)attempt(&reading);
        memcpy(reading.instance->parameters, reading.header + 2,
               sizeof reading.instance->parameters);
        const char *const broken = broken_cell_rule(reading.instance, options);
        if (broken) {
            (void)refuse_at(&reading, reading.header_place, "%s", broken);
            instance_destroy(reading.instance);
            reading.instance = NULL;
        }
    }
    *diagnosis = reading.diagnosis;
    return reading.instance;
}

int64_t preview_messy(const char *text, size_t length, const ParseOptions *options,
                      Diagnosis *diagnosis) {
    Reading reading;
    /* A fault near the end may be only where the preview was cut off. */
    if (!plan_reading(text, length, options, &reading) && !reading.header_known &&
        reading.diagnosis.place.offset < length / 2) {
        *diagnosis = reading.diagnosis;
        return -1;
    }
    return reading.header_known
               ? (int64_t)reading.header[0] * reading.header[1] * options->problem->layer_count
               : 0;
}
