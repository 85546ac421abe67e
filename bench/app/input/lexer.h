/* Splits UTF-8 text into words and punctuation, dropping blanks, # comments and Markdown fences. */
#pragma once

#include "bench/app/input/diagnosis.h"

/* A value: copy it to look ahead. */
typedef struct {
    const char *begin, *at, *end;
    const char *line_start;
    int64_t line;
} Lexer;

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_LABEL, /* a name and its equals sign */
    TOKEN_NEWLINE = '\n',
    TOKEN_COMMA = ',',
    TOKEN_SEMICOLON = ';',
    TOKEN_OPEN = '[',
    TOKEN_CLOSE = ']',
} TokenKind;

typedef struct {
    TokenKind kind;
    Lexer start; /* at its first character, inside any quotes */
    size_t length;
    bool quoted;
} Token;

Lexer lexer_start(const char *text, size_t length);

/* With `commas_join`, a comma between two digits stays inside its word, as it does in quotes. Blank
 * lines give no token. */
Token lexer_next(Lexer *lexer, bool commas_join);

/* The bytes of the minus sign that the text starts with, or 0. */
size_t minus_length(const char *at, const char *end);

Place place_of(Lexer lexer);
