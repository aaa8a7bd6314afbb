/* What people type out of habit, or because an editor or an input method did it for them, and what to type instead. */
#pragma once
#include "base/source.h"
#include "parse/scanner.h"

#define XML_SPACES " \t\r\n"

/* For the character at `text`, if it only looks like a space or like ASCII punctuation. Else NULL. */
const char *mistaken_character_hint(Arena *arena, const char *text);
/* For a token that cannot follow `previous` in an expression or a list. NULL if there is nothing to say. */
const char *mistaken_token_hint(Arena *arena, const Snippet *text, Token previous, Token token);
