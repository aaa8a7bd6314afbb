/* Cuts a scenario into lines of tokens. No word is reserved: the reader knows a keyword by its place. */
#pragma once
#include <stdbool.h>

#include "base/source.h"

typedef enum LexemeKind {
    LEXEME_WORD, /* letters of any script, digits and `_` */
    LEXEME_TEXT, /* with its quotes */
    LEXEME_SIGN, /* `==`, or any other one character */
} LexemeKind;

/* Bytes `start` up to `end` of the source. */
typedef struct Lexeme {
    LexemeKind kind;
    uint32_t start, end;
} Lexeme;

/* Never empty, and without its comment. */
typedef VEC(Lexeme) ScenarioLine;

/* Scans the next line that holds anything, from `*offset` on, and moves that past it. False at the end of the file. */
bool scenario_scan_line(Arena *arena, const Source *source, uint32_t *offset, ScenarioLine *line);
