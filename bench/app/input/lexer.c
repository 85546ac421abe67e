#include "bench/app/input/lexer.h"

#include <ctype.h>
#include <string.h>

enum { END_OF_DOS_FILE = 0x1A };

#define BYTE_ORDER_MARK "\uFEFF"
#define LINE_SEPARATOR "\u2028"

/* The length of the first of these that the text starts with, or 0. The list ends with NULL. */
static size_t match(const char *at, const char *end, const char *const *choices) {
    for (; *choices && at < end; choices++) {
        const size_t length = *at == **choices ? strlen(*choices) : SIZE_MAX;
        if (length <= (size_t)(end - at) && memcmp(at, *choices, length) == 0) {
            return length;
        }
    }
    return 0;
}

/* Word processors put an en dash in its place. */
size_t minus_length(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9'
               ? 0
               : match(at, end, (const char *[]){"-", "\u2212", "\u2013", NULL});
}

/* No-break spaces, in Latin-1 too, and typographers' spaces. */
static size_t blank_length(const char *at, const char *end) {
    static const char *const spaces[] = {"\u00A0", "\xA0",   "\u202F", "\u3000", "\u2000", "\u2001",
                                         "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
                                         "\u2008", "\u2009", "\u200A", NULL};
    if ((uint8_t)*at < 0x80) {
        return is_blank(*at) && *at != '\n' && *at != '\r';
    }
    return match(at, end, spaces);
}

static size_t newline_length(const char *at, const char *end) {
    if ((uint8_t)*at < 0x80) {
        const bool is_pair = *at == '\r' && at + 1 < end && at[1] == '\n';
        return is_pair ? 2 : *at == '\n' || *at == '\r';
    }
    return match(at, end, (const char *[]){LINE_SEPARATOR, NULL});
}

static void start_line(Lexer *lexer, const char *at) {
    while (at < lexer->end && (uint8_t)*at >= 0x80 &&
           match(at, lexer->end, (const char *[]){BYTE_ORDER_MARK, NULL})) {
        at += strlen(BYTE_ORDER_MARK);
    }
    lexer->at = lexer->line_start = at;
    lexer->line++;
}

Lexer lexer_start(const char *text, size_t length) {
    Lexer lexer = {text,
                   .end = text + length - (length > 0 && text[length - 1] == END_OF_DOS_FILE)};
    start_line(&lexer, text);
    return lexer;
}

/* A spreadsheet's error is a cell, though it starts as a comment does. */
static bool starts_comment(const char *at, const char *end) {
    static const char *const errors[] = {"#N/A",    "#NV",     "#DIV/0!", "#VALUE!", "#WERT!",
                                         "#REF!",   "#BEZUG!", "#NAME?",  "#NUM!",   "#NULL!",
                                         "#SPILL!", "#ERROR!", "#CALC!",  NULL};
    return *at == '#' ? !match(at, end, errors)
                      : *at == '`' && match(at, end, (const char *[]){"```", NULL});
}

/* C and Java write an array in braces, where Python and JSON have brackets. */
static char as_bracket(char character) {
    return (char)(character == '{' ? '[' : character == '}' ? ']' : character);
}

static bool is_punctuation(char character) {
    character = as_bracket(character);
    return character == ',' || character == ';' || character == '[' || character == ']';
}

/* Skips blanks and comments, and at the start of a line, empty lines too. */
static void skip_gaps(Lexer *lexer) {
    const bool starts_line = lexer->at == lexer->line_start;
    for (size_t length; lexer->at < lexer->end;) {
        if ((length = blank_length(lexer->at, lexer->end))) {
            lexer->at += length;
        } else if (starts_line && (length = newline_length(lexer->at, lexer->end))) {
            start_line(lexer, lexer->at + length);
        } else if (starts_comment(lexer->at, lexer->end)) {
            while (lexer->at < lexer->end && !newline_length(lexer->at, lexer->end)) {
                lexer->at++;
            }
        } else {
            return;
        }
    }
}

/* A spreadsheet's cell in quotes. False if they do not close on this line. */
static bool read_quoted(Lexer *lexer, Token *token) {
    const char *close = lexer->at + 1;
    while (close < lexer->end && *close != '"' && !newline_length(close, lexer->end)) {
        close++;
    }
    if (close == lexer->end || *close != '"') {
        return false;
    }
    token->quoted = true;
    token->length = (size_t)(close - ++token->start.at);
    lexer->at = close + 1;
    return true;
}

static bool read_label(Lexer *lexer, Token *token) {
    const char *at = lexer->at;
    while (at < lexer->end && (isalpha((uint8_t)*at) || *at == '_')) {
        at++;
    }
    token->length = (size_t)(at - lexer->at);
    while (at < lexer->end && *at == ' ') {
        at++;
    }
    if (token->length == 0 || at == lexer->end || *at != '=') {
        return false;
    }
    token->kind = TOKEN_LABEL;
    lexer->at = at + 1;
    return true;
}

static void read_word(Lexer *lexer, bool commas_join, Token *token) {
    const char *at = lexer->at + 1, *const end = lexer->end;
    for (; at < end; at++) {
        const bool joins =
            *at == ',' && commas_join && is_digit(at[-1]) && at + 1 < end && is_digit(at[1]);
        if (!is_digit(*at) && !joins &&
            (is_punctuation(*at) || *at == '#' || blank_length(at, end) ||
             newline_length(at, end))) {
            break;
        }
    }
    token->length = (size_t)(at - lexer->at);
    lexer->at = at;
}

Token lexer_next(Lexer *lexer, bool commas_join) {
    for (;;) {
        skip_gaps(lexer);
        Token token = {TOKEN_WORD, *lexer, .length = 1};
        if (lexer->at == lexer->end) {
            token = (Token){TOKEN_END, .start = *lexer};
        } else if (is_punctuation(*lexer->at)) {
            token.kind = (TokenKind)as_bracket(*lexer->at++);
        } else if (newline_length(lexer->at, lexer->end)) {
            token.kind = TOKEN_NEWLINE;
            start_line(lexer, lexer->at + newline_length(lexer->at, lexer->end));
        } else if (!(*lexer->at == '"' && read_quoted(lexer, &token)) &&
                   !read_label(lexer, &token)) {
            read_word(lexer, commas_join, &token);
        }
        if (!token.quoted || token.length > 0) { /* "" is an empty cell */
            return token;
        }
    }
}

Place place_of(Lexer lexer) {
    Place place = {lexer.line, 1, (size_t)(lexer.at - lexer.begin)};
    for (const char *at = lexer.line_start; at < lexer.at; at++) {
        place.column += ((uint8_t)*at & 0xC0) != 0x80;
    }
    return place;
}
