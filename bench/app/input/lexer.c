#include "bench/app/input/lexer.h"

enum { END = -1, INVALID = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, END_OF_DOS_FILE = 0x1A };

Lexer lexer_start(const char *text, size_t length) {
    Lexer lexer = {(const uint8_t *)text, length, UTF_8, {1, 1, 0}};
    if (length >= 2 && length % 2 == 0) {
        const int32_t first = lexer.text[0], second = lexer.text[1];
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
            lexer.encoding = UTF_16_LITTLE;
        } else if ((first == 0xFE && second == 0xFF) || (first == 0 && second != 0)) {
            lexer.encoding = UTF_16_BIG;
        }
    }
    return lexer;
}

/* A byte that starts no valid sequence stands for itself, as in Latin-1. */
static int32_t decode_utf_8(Lexer *lexer) {
    const uint8_t *const bytes = lexer->text + lexer->place.offset++;
    if (bytes[0] < 0xC2) {
        return bytes[0];
    }
    const size_t extra = bytes[0] < 0xE0 ? 1 : bytes[0] < 0xF0 ? 2 : 3;
    int32_t character = bytes[0] & 0x3F >> extra;
    for (size_t index = 1; index <= extra; index++) {
        if (lexer->place.offset + index > lexer->length || bytes[index] >> 6 != 2) {
            return bytes[0];
        }
        character = character << 6 | (bytes[index] & 0x3F);
    }
    lexer->place.offset += extra;
    return character < 0x80 ? INVALID : character;
}

static int32_t decode(Lexer *lexer) {
    if (lexer->place.offset >= lexer->length) {
        return END;
    }
    if (lexer->encoding == UTF_8) {
        return decode_utf_8(lexer);
    }
    const uint8_t *const bytes = lexer->text + lexer->place.offset;
    lexer->place.offset += 2;
    return lexer->encoding == UTF_16_BIG ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

static int32_t simplify(int32_t character) {
    switch (character) {
    case '\r':
    case 0x2028: /* line separator */
        return '\n';
    case '\t':
    case '\v':
    case '\f':
    case 0x00A0: /* no-break space */
    case 0x202F: /* narrow no-break space */
    case 0x3000: /* ideographic space */
        return ' ';
    case 0x2212: /* minus sign */
    case 0x2013: /* en dash, which word processors put in its place */
        return '-';
    default:
        return character >= 0x2000 && character <= 0x200A ? ' ' : character;
    }
}

int32_t lexer_character(Lexer *lexer) {
    int32_t character = decode(lexer);
    while (character == BYTE_ORDER_MARK && lexer->place.column == 1) {
        character = decode(lexer);
    }
    if (character == END ||
        (character == END_OF_DOS_FILE && lexer->place.offset == lexer->length)) {
        return END;
    }
    if (character == '\r') {
        Lexer ahead = *lexer;
        lexer->place.offset = decode(&ahead) == '\n' ? ahead.place.offset : lexer->place.offset;
    }
    character = simplify(character);
    lexer->place.line += character == '\n';
    lexer->place.column = character == '\n' ? 1 : lexer->place.column + 1;
    return character;
}

static int32_t peek(Lexer lexer) {
    return lexer_character(&lexer);
}

static bool is_punctuation(int32_t character) {
    return character == '\n' || character == ',' || character == ';' || character == '[' ||
           character == ']';
}

static void append(Token *token, int32_t character) {
    if (token->length < SHOWN_LENGTH) {
        token->text[token->length] = (char)(character >= ' ' && character <= '~' ? character : '?');
        token->text[token->length + 1] = '\0';
    }
    token->length++;
}

/* A spreadsheet's cell in quotes. False if they do not close on this line. */
static bool read_quoted(Lexer *lexer, Token *token) {
    Token cell = {TOKEN_WORD, *lexer, .quoted = true};
    Lexer ahead = *lexer;
    for (int32_t next; (next = lexer_character(&ahead)) != '"'; append(&cell, next)) {
        if (next == '\n' || next == END) {
            return false;
        }
    }
    *lexer = ahead;
    *token = cell;
    return true;
}

static void read_word(Lexer *lexer, int32_t character, bool commas_join, Token *token) {
    token->kind = TOKEN_WORD;
    for (;;) {
        append(token, character);
        const Place before = lexer->place;
        const int32_t next = lexer_character(lexer);
        const bool joins =
            next == ',' && commas_join && is_digit(character) && is_digit(peek(*lexer));
        if (!joins && (next == END || next == ' ' || next == '#' || is_punctuation(next))) {
            lexer->place = before;
            return;
        }
        character = next;
    }
}

void lexer_token(Lexer *lexer, bool commas_join, Token *token) {
    for (bool in_comment = false;;) {
        token->start = *lexer;
        token->length = 0;
        token->quoted = false;
        const int32_t character = lexer_character(lexer);
        in_comment = character == '#' || (in_comment && character != '\n' && character != END);
        if (in_comment || character == ' ') {
            continue;
        }
        if (character == END || is_punctuation(character)) {
            token->kind = character == END ? TOKEN_END : (TokenKind)character;
            append(token, character);
        } else if (character != '"' || !read_quoted(lexer, token)) {
            read_word(lexer, character, commas_join, token);
        } else if (token->length == 0) {
            continue; /* an empty cell */
        }
        return;
    }
}
