/* A string that grows in an arena. Start one as `Text text = {.arena = arena}`. */
#pragma once
#include <stdarg.h>

#include "base/arena.h"

typedef struct Text {
    Arena *arena;
    char *bytes; /* ends in a NUL; NULL until the first write */
    size_t length, capacity;
} Text;

void text_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_char(Text *text, char character);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* The string so far, never NULL. */
const char *text_string(const Text *text);
