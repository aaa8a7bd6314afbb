#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void reserve(Text *text, size_t more) {
    if (text->length + more < text->capacity) return;
    size_t needed = text->length + more + 1;
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    char *larger = arena_alloc(text->arena, text->capacity);
    if (text->length) memcpy(larger, text->bytes, text->length);
    text->bytes = larger;
}

void text_bytes(Text *text, const char *bytes, size_t length) {
    reserve(text, length);
    if (length) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_bytes(text, string, strlen(string));
}

void text_char(Text *text, char character) {
    text_bytes(text, &character, 1);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    char usual[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(usual, sizeof usual, format, arguments);
    if (length < sizeof usual) {
        text_bytes(text, usual, length);
    } else {
        reserve(text, length);
        text->length += (size_t)vsnprintf(text->bytes + text->length, length + 1, format, again);
    }
    va_end(again);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}
