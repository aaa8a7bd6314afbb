/* The designer's words as C: identifiers, strings and comments in which they stay text. */
#pragma once
#include "base/map.h"
#include "base/text.h"

/* Letters that every C and C++ compiler takes are kept, others are spelled `u00D7`, and anything else is `_`. */
const char *c_identifier(Arena *arena, const char *words);
/* The same, made distinct from those in `taken` by a number at its end. */
const char *c_unique(Arena *arena, Map *taken, const char *words);
/* For a parameter or a member, which has no prefix to keep it from being a keyword. */
const char *c_plain_name(Arena *arena, Map *taken, const char *name);
void c_string(Text *text, const char *string);
void c_comment(Text *text, const char *words);
/* A fixed-point value, with `macro` if it is whole. */
void c_fixed(Text *text, const char *macro, int64_t value);
void c_integer(Text *text, int64_t value);
