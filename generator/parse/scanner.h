/* Cuts expressions and lists into tokens. It reports nothing: what is no token of the language is TOKEN_OTHER. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,   /* any word, `and` and `lt` too: only a parser knows where those are operators */
    TOKEN_NUMBER, /* digits, perhaps with a fraction, and the `%` or the letters that touch them */
    TOKEN_TEXT,   /* with its quotes */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_DOT,
    TOKEN_BANG,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_LESS,
    TOKEN_LESS_OR_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_OR_EQUAL,
    TOKEN_OTHER, /* one character, or another language's operator such as `&&` */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    uint32_t start, end;
} Token;

/* The first token at or after byte `from`. */
Token scan_token(const char *text, uint32_t length, uint32_t from);
bool token_spells(const char *text, Token token, const char *spelling);
