/* The little that the generator must know about characters. None of it depends on the locale. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UNICODE_REPLACEMENT = 0xFFFD };

/* Reads the UTF-8 character at `*at`, which is before `end`, and steps over it. A bad byte is UNICODE_REPLACEMENT. */
uint32_t unicode_next(const char **at, const char *end);
uint32_t unicode_count(const char *text, size_t length);
/* How many cells of a terminal it fills: 0, 1 or 2. */
unsigned unicode_width(uint32_t character);
/* Whether a character beyond ASCII may be part of a name: all but spaces, punctuation and symbols may. */
bool unicode_is_name_part(uint32_t character);
