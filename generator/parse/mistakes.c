/* Hints are looked up only after parsing has failed, so none of this can change what a correct text means. */
#include "parse/mistakes.h"

#include <string.h>

#include "base/unicode.h"

enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };

static const struct {
    uint32_t first, last;
    const char *what, *instead;
} lookalikes[] = {
    {0x00A0, 0x00A0, "a non-breaking space", "a plain space"},
    {0x202F, 0x202F, "a non-breaking space", "a plain space"},
    {0x2000, 0x200A, "a typesetter's space", "a plain space"},
    {0x3000, 0x3000, "a full-width space", "a plain space"},
    {0x200B, 0x200B, "an invisible character", "nothing"},
    {0xFEFF, 0xFEFF, "an invisible character", "nothing"},
    {0x2018, 0x201F, "a curly quote", "a straight one: ' around text, \" around a whole value"},
    {0x2010, 0x2015, "a dash", "`-`"},
    {0x2212, 0x2212, "a typesetter's minus", "`-`"},
    {0x00D7, 0x00D7, "a multiplication sign", "`*`"},
    {0x00F7, 0x00F7, "a division sign", "`/`"},
    {0x2260, 0x2260, "a mathematical sign", "`!=`"},
    {0x2264, 0x2264, "a mathematical sign", "`le`"},
    {0x2265, 0x2265, "a mathematical sign", "`ge`"},
    {0x3001, 0x3001, "full-width punctuation", "`,`"},
    {0x3002, 0x3002, "full-width punctuation", "`.`"},
    {0x3010, 0x3010, "full-width punctuation", "`[`"},
    {0x3011, 0x3011, "full-width punctuation", "`]`"},
};

static const struct {
    const char *typed, *hint;
} habits[] = {
    {"=", "to compare, write `==`"},
    {"===", "write `==`"},
    {"is", "to compare, write `==`"},
    {"eq", "write `==`"},
    {"&&", "write `and`"},
    {"&", "write `and`"},
    {"AND", "write `and`"},
    {"||", "write `or`"},
    {"|", "write `or`"},
    {"OR", "write `or`"},
    {"!", "write `not`"},
    {"not", "put it in parentheses, as in `a == (not b)`"},
    {"<>", "write `!=`"},
    {"~=", "write `!=`"},
    {"!==", "write `!=`"},
    {"ne", "write `!=`"},
    {"=>", "write `ge`, or `>=`"},
    {"=<", "write `le`"},
    {"%", "a percent sign touches its number, as in `30%`; for a remainder write `mod(a, b)`"},
    {"^", "there is no power; write `x * x`, or `sqrt(x)`"},
    {"**", "there is no power; write `x * x`, or `sqrt(x)`"},
    {"?", "to choose, write `if(condition, a, b)`"},
    {"->", "write `.`"},
    {";", "write `,` between values"},
    {"\"", "text stands between single quotes, as in 'swing'"},
    {"'", "this text has no closing quote"},
};

const char *mistaken_character_hint(Arena *arena, const char *text) {
    if (!*text) return NULL;
    uint32_t character = unicode_next(&text, text + strnlen(text, 4));
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST)
        return arena_format(arena, "this is a full-width character; type `%c`",
                            (char)(character - FULL_WIDTH_FIRST + '!'));
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (character >= lookalikes[i].first && character <= lookalikes[i].last)
            return arena_format(arena, "this is %s (U+%04X); type %s", lookalikes[i].what, character,
                                lookalikes[i].instead);
    return NULL;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_time_unit(const char *text, Token token) {
    return token_spells(text, token, "s") || token_spells(text, token, "ms") || token_spells(text, token, "t");
}

static const char *number_hint(const char *text, Token previous, Token token) {
    bool after_number = previous.kind == TOKEN_NUMBER, touches = previous.end == token.start;
    if (after_number && is_time_unit(text, token)) return "a unit touches its number, as in `3s`";
    if ((after_number && touches && token.kind == TOKEN_COMMA && is_digit(text[token.end])) ||
        (previous.kind == TOKEN_COMMA && touches && token.kind == TOKEN_NUMBER))
        return "a number has a decimal point and no commas, as in `1.5` or `1000`";
    if (token.kind == TOKEN_DOT && (after_number || is_digit(text[token.end])))
        return "a decimal point has digits on both sides, as in `0.5`";
    return NULL;
}

const char *mistaken_token_hint(Arena *arena, const Snippet *text, Token previous, Token token) {
    const char *hint = mistaken_character_hint(arena, text->text + token.start);
    if (!hint) hint = number_hint(text->text, previous, token);
    for (size_t i = 0; !hint && i < COUNT_OF(habits); i++)
        if (token_spells(text->text, token, habits[i].typed)) hint = habits[i].hint;
    return hint;
}
