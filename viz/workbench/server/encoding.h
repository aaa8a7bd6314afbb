/* Between a file's bytes and the editor's text, which is UTF-8 without a byte-order mark. */
#pragma once
#include <stdbool.h>

#include "base/file.h"

/* As pdac reads it. Where pdac could not, it is read as Windows-1252 and `guessed` is set. NULL if it is not text. */
const char *encoding_decode(Arena *arena, FileBytes content, bool *guessed);
/* In the encoding that the text declares, or else that of `old`, the bytes that it replaces, whose byte-order mark it
 * keeps. NULL, or why it cannot be done. */
const char *encoding_encode(Arena *arena, const char *text, FileBytes old, FileBytes *content);
/* For checking the editor's text as it is: what it declares is blanked out, and all else stays in its place. */
const char *encoding_undeclared(Arena *arena, const char *text);
