#include "emit/c_text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/unicode.h"
#include "pda/fixed.h"

enum { ASCII_END = 0x80 };

/* Latin, Greek, Cyrillic, kana, ideographs and Hangul, where each is its own normal form. */
static bool is_portable_letter(uint32_t character) {
    static const uint32_t ranges[][2] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x131},    {0x141, 0x148},
                                         {0x14A, 0x17E},   {0x391, 0x3A1},   {0x3A3, 0x3CE},   {0x400, 0x481},
                                         {0x3041, 0x3096}, {0x30A1, 0x30FA}, {0x30FC, 0x30FC}, {0x3400, 0x4DB5},
                                         {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

const char *c_identifier(Arena *arena, const char *words) {
    Text text = {.arena = arena};
    for (const char *at = words, *end = words + strlen(words); at < end;) {
        const char *start = at;
        uint32_t character = unicode_next(&at, end);
        if (character < ASCII_END)
            text_char(&text, isalnum((int)character) ? (char)character : '_');
        else if (is_portable_letter(character))
            text_bytes(&text, start, (size_t)(at - start));
        else
            text_format(&text, "u%04" PRIX32, character);
    }
    return text_string(&text);
}

const char *c_unique(Arena *arena, Map *taken, const char *words) {
    const char *wanted = c_identifier(arena, words), *name = wanted;
    uint32_t *uses = map_get(taken, wanted);
    while (map_get(taken, name)) name = arena_format(arena, "%s_%u", wanted, 1 + ++*uses);
    map_put(arena, taken, name, NEW(arena, uint32_t));
    return name;
}

/* C's, C++'s, the macros that compilers and common headers define, and the header's own parameters. */
static bool is_reserved(const char *name) {
    static const char words[] =
        " alignas alignof and and_eq arguments asm assert auto bitand bitor bool break case catch char char16_t "
        "char32_t"
        " char8_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr "
        "constinit"
        " continue decltype default delete do double dynamic_cast else entity enum errno event explanation explicit"
        " export extern false far float for friend goto i386 if inline int interface linux long mutable namespace near"
        " new noexcept not not_eq nullptr offsetof operator or or_eq private protected public register reinterpret_cast"
        " requires restrict return sender short signed sizeof small static static_assert static_cast stderr stdin "
        "stdout"
        " struct switch template this thread_local throw true try typedef typeid typename typeof union unix unsigned"
        " user using virtual void volatile while world xor xor_eq ";
    size_t length = strlen(name);
    for (const char *found = strstr(words, name); found; found = strstr(found + 1, name))
        if (found[-1] == ' ' && found[length] == ' ') return true;
    bool shouts = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && isupper((unsigned char)*name);
    return shouts || strncmp(name, "pda_", 4) == 0 || (length > 2 && strcmp(name + length - 2, "_t") == 0);
}

const char *c_plain_name(Arena *arena, Map *taken, const char *name) {
    const char *format = *name == '_' || isdigit((unsigned char)*name) ? "x%s" : is_reserved(name) ? "%s_" : "%s";
    return c_unique(arena, taken, arena_format(arena, format, name));
}

void c_string(Text *text, const char *string) {
    text_char(text, '"');
    for (const char *at = string, *end = string + strlen(string); at < end;) {
        const char *start = at;
        uint32_t character = unicode_next(&at, end);
        /* Two question marks could begin a trigraph. */
        if (character == '"' || character == '\\' || (character == '?' && start > string && start[-1] == '?'))
            text_char(text, '\\');
        if ((character < ASCII_END && isprint((int)character)) || is_portable_letter(character))
            text_bytes(text, start, (size_t)(at - start));
        else
            for (; start < at; start++) text_format(text, "\\%03o", (unsigned char)*start);
    }
    text_char(text, '"');
}

void c_comment(Text *text, const char *words) {
    text_add(text, "/* ");
    uint32_t previous = ' ';
    for (const char *at = words, *end = words + strlen(words); at < end;) {
        const char *start = at;
        uint32_t character = unicode_next(&at, end);
        bool pairs = (previous == '*' && character == '/') || (previous == '/' && character == '*') ||
                     (previous == '?' && character == '?');
        if (pairs) text_char(text, ' ');
        if (character < ASCII_END ? isprint((int)character) : is_portable_letter(character))
            text_bytes(text, start, (size_t)(at - start));
        else
            text_char(text, ' ');
        previous = character;
    }
    text_add(text, " */");
}

void c_integer(Text *text, int64_t value) {
    if (value == INT64_MIN)
        text_add(text, "INT64_MIN");
    else
        text_format(text, pda_is_small(value) ? "%" PRId64 : "INT64_C(%" PRId64 ")", value);
}

void c_fixed(Text *text, const char *macro, int64_t value) {
    if (value && value % PDA_ONE == 0) {
        text_format(text, "%s(%" PRId64 ")", macro, value / PDA_ONE);
        return;
    }
    c_integer(text, value);
    if (value)
        text_format(text, " /* %s%" PRId64 ".%04" PRId64 " */", value < 0 ? "-" : "", pda_abs(value) / PDA_ONE,
                    pda_abs(value) % PDA_ONE);
}
