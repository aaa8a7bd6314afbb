/* What the targets of the front end share: tables that exist only in memory, and a short game with those that pass. */
#pragma once
#include <stdlib.h>
#include <string.h>

#include "bytecode/bytecode.h"
#include "emit/emit.h"
#include "exercise.h"
#include "pda/bytecode.h"
#include "scenario/shelf.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* No other file is there, so an input cannot reach the disk. */
static inline bool read_only_file(void *user, const char *path, const char **bytes, size_t *size) {
    const Text *text = user;
    *bytes = text_string(text);
    *size = text->length;
    return strcmp(path, "fuzz.xml") == 0;
}

static inline Shelf shelf_of(Text *xml) {
    return (Shelf){.arena = xml->arena, .options = {.library = "std", .read = read_only_file, .user = xml}};
}

/* Messages are printed, since placing a caret is as likely to go wrong as finding the fault. */
static inline void print_to_nowhere(Diagnostics *diagnostics) {
    static FILE *nowhere;
    if (!nowhere) nowhere = fopen("/dev/null", "w");
    if (!nowhere) abort();
    diagnostics_print(diagnostics, nowhere);
}

static inline void check_that_it_loads(Arena *arena, const pda_tables *tables) {
    FileBytes file = bytecode_file(arena, tables);
    if (pda_load_tables(file.bytes, file.size, NULL, &tables) != PDA_OK) abort();
    pda_unload_tables(tables);
}

/* Tables are refused with an error, or else they become C and bytecode, and run. Gives whether they did. */
static inline bool try_tables(Text *xml) {
    Shelf shelf = shelf_of(xml);
    Diagnostics diagnostics = {.arena = xml->arena};
    const Tables *tables = shelf_take(&shelf, &diagnostics, "fuzz.xml");
    print_to_nowhere(&diagnostics);
    if (!tables->model && !diagnostics.errors) abort();
    if (!tables->model) return false;
    emit_files(tables->program, "fuzz", ".");
    if (!exercise(tables->bytecode, (pda_allocator){0})) abort();
    check_that_it_loads(xml->arena, tables->bytecode);
    return true;
}

/* Tries the bytes as the value of an attribute that opens at the end of `before`. */
static inline bool try_setting(const char *before, const void *bytes, size_t size, const char *after) {
    Arena arena = {0};
    Text xml = {.arena = &arena};
    text_add(&xml, before);
    for (const char *at = bytes, *end = at + size; at < end; at++) {
        if (*at == '<' || *at == '&' || *at == '"')
            text_format(&xml, "&#%d;", *at);
        else
            text_char(&xml, *at);
    }
    text_add(&xml, after);
    bool accepted = try_tables(&xml);
    arena_free(&arena);
    return accepted;
}
