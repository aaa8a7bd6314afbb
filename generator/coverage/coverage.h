/* Which states and transitions a run of scenarios exercised. Counts belong to the place where a thing is written, so
 * they add up over heirs, and over sets of tables that include the same file. */
#pragma once
#include <stdio.h>

#include "base/text.h"
#include "model/model.h"
#include "pda/pda.h"

typedef struct Coverage Coverage;

Coverage *coverage_new(Arena *arena);
/* Counts what a new world does from now on, through its trace hook. The model must last as long as the coverage. */
void coverage_watch(Coverage *coverage, const Model *model, pda_world *world);
/* A line for each state and transition that was never exercised, and then the totals. */
void coverage_print(const Coverage *coverage, FILE *out);
/* Writes lcov.info, index.html and folders of diagrams. On failure `error` gets a sentence that says why. */
bool coverage_write(const Coverage *coverage, const char *folder, Text *error);
