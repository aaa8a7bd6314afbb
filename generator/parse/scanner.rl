/* One call scans one token, so a parser can look ahead as far as it likes and no state is kept. The machine takes any
 * byte beyond ASCII for a letter; a word is then cut short at the first character that is none. */
#include "parse/scanner.h"

#include <string.h>

#include "base/unicode.h"

%%{
    machine tokens;
    alphtype unsigned char;

    letter = alpha | '_' | 0x80..0xFF;
    word = letter (letter | digit)*;
    number = digit+ ('.' digit+)? ('%' | word)?;
    foreign = '&&' | '||' | '<>' | '===' | '!==' | '~=' | '=>' | '=<' | '**' | '->';

    main := (
        word @{ kind = TOKEN_NAME; } |
        number @{ kind = TOKEN_NUMBER; } |
        ("'" [^']* "'") @{ kind = TOKEN_TEXT; } |
        '(' @{ kind = TOKEN_OPEN; } |
        ')' @{ kind = TOKEN_CLOSE; } |
        '[' @{ kind = TOKEN_OPEN_BRACKET; } |
        ']' @{ kind = TOKEN_CLOSE_BRACKET; } |
        ',' @{ kind = TOKEN_COMMA; } |
        ':' @{ kind = TOKEN_COLON; } |
        '.' @{ kind = TOKEN_DOT; } |
        '!' @{ kind = TOKEN_BANG; } |
        '+' @{ kind = TOKEN_PLUS; } |
        '-' @{ kind = TOKEN_MINUS; } |
        '*' @{ kind = TOKEN_STAR; } |
        '/' @{ kind = TOKEN_SLASH; } |
        '==' @{ kind = TOKEN_EQUAL; } |
        '!=' @{ kind = TOKEN_UNEQUAL; } |
        '<' @{ kind = TOKEN_LESS; } |
        '<=' @{ kind = TOKEN_LESS_OR_EQUAL; } |
        '>' @{ kind = TOKEN_GREATER; } |
        '>=' @{ kind = TOKEN_GREATER_OR_EQUAL; } |
        foreign @{ kind = TOKEN_OTHER; }
    ) @{ end = p + 1; };

    write data nofinal noerror noentry;
}%%

/* The longest match at `start`, or an empty TOKEN_OTHER. */
static Token match(const char *text, uint32_t length, uint32_t start) {
    const unsigned char *bytes = (const unsigned char *)text, *p = bytes + start, *pe = bytes + length, *end = p;
    TokenKind kind = TOKEN_OTHER;
    int cs;
    %% write init;
    %% write exec;
    return (Token){kind, start, (uint32_t)(end - bytes)};
}

static uint32_t end_of_letters(const char *text, Token token) {
    for (const char *at = text + token.start; at < text + token.end;) {
        const char *start = at;
        uint32_t character = unicode_next(&at, text + token.end);
        if (character >= 0x80 && !unicode_is_name_part(character)) return (uint32_t)(start - text);
    }
    return token.end;
}

Token scan_token(const char *text, uint32_t length, uint32_t from) {
    while (from < length && text[from] && strchr(" \t\r\n", text[from])) from++;
    if (from >= length) return (Token){TOKEN_END, length, length};
    Token token = match(text, length, from);
    if (token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER) token.end = end_of_letters(text, token);
    if (token.end > from) return token;
    const char *end = text + from;
    unicode_next(&end, text + length);
    return (Token){TOKEN_OTHER, from, (uint32_t)(end - text)};
}

bool token_spells(const char *text, Token token, const char *spelling) {
    size_t length = token.end - token.start;
    return strlen(spelling) == length && memcmp(text + token.start, spelling, length) == 0;
}
