/* From a lowered program to what a game compiles: STEM.c with the tables and their code, STEM.h with typed calls, and
 * STEM.d, which tells Make what they were made from. Everything is built in the model's arena. */
#pragma once
#include "base/file.h"
#include "base/text.h"
#include "lower/lower.h"

/* NULL if files can be named after `stem`, else a phrase that says why not. */
const char *emit_stem_problem(const char *stem);
/* The one symbol that STEM.c exports, a `const pda_tables`: "my game-2" gives "my_game_2_tables". */
const char *emit_tables_symbol(Arena *arena, const char *stem);

/* These two are the same bytes wherever the tables lie and wherever they are written. STEM.c includes only the
 * runtime's headers, so it compiles without STEM.h. */
Text emit_source(const Program *program, const char *stem);
Text emit_header(const Program *program, const char *stem);
/* Adds a file of rules that make `files` depend on every file of the tables, by the paths that opened them. */
void add_depfile(const Program *program, OutputFiles *files, const char *path);

/* All three, as FOLDER/STEM.c, .h and .d, ready for file_write_all. */
OutputFiles emit_files(const Program *program, const char *stem, const char *folder);
