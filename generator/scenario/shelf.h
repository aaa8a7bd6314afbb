/* The tables that scenarios name. Each file is checked, lowered and compiled once, however many scenarios share it. */
#pragma once
#include "check/check.h"
#include "pda/pda.h"

typedef struct Tables {
    const char *path;
    Model *model; /* NULL if the tables have errors, and then so is all below */
    struct Program *program;
    const pda_tables *bytecode;
    const pda_tables *native; /* set by native_load, or else */
    const char *native_error;
    void *native_library;
} Tables;

/* Start one as `Shelf shelf = {.arena = arena, .options = options}`. */
typedef struct Shelf {
    Arena *arena;
    ParseOptions options;
    Map tables; /* by real path */
} Shelf;

/* NULL if the file is not there, with the cause in errno. Only the first call for a file reports its errors. Warnings
 * are left to `pdac check`. */
Tables *shelf_take(Shelf *shelf, Diagnostics *diagnostics, const char *path);
