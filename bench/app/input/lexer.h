/* Splits UTF-8 or UTF-16 text into words and punctuation, dropping blanks and # comments. */
#pragma once

#include "bench/app/input/diagnosis.h"

typedef enum { UTF_8, UTF_16_LITTLE, UTF_16_BIG } Encoding;

/* A value: copy it to look ahead. */
typedef struct {
    const uint8_t *text;
    size_t length;
    Encoding encoding;
    Place place;
} Lexer;

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NEWLINE = '\n',
    TOKEN_COMMA = ',',
    TOKEN_SEMICOLON = ';',
    TOKEN_OPEN = '[',
    TOKEN_CLOSE = ']',
} TokenKind;

enum { SHOWN_LENGTH = 40 };

typedef struct {
    TokenKind kind;
    Lexer start;    /* at its first character, to read a long word again */
    int64_t length; /* in characters */
    bool quoted;
    char text[SHOWN_LENGTH + 1]; /* its beginning, with '?' for what is not printable ASCII */
} Token;

Lexer lexer_start(const char *text, size_t length);

/* The next character, or -1 at the end. Every line end becomes '\n', every other blank ' ', and
 * every minus sign '-'. */
int32_t lexer_character(Lexer *lexer);

/* With `commas_join`, a comma between two digits stays inside its word, as it does in quotes. */
void lexer_token(Lexer *lexer, bool commas_join, Token *token);
