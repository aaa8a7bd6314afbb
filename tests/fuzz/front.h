/* What the targets of the front end share: tables that exist only in memory, and a short game with those that pass. */
#pragma once
#include <stdlib.h>
#include <string.h>

#include "emit/emit.h"
#include "scenario/shelf.h"

enum { FUZZ_ENTITIES = 4, FUZZ_MESSAGES = 16, FUZZ_TICKS = 8, FUZZ_MOST_ARGUMENTS = 32 };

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

static inline void send_every_input(pda_world *world, const Model *model, pda_entity entity) {
    static const pda_value defaults[FUZZ_MOST_ARGUMENTS];
    EACH (Input, input, model->inputs)
        pda_send(world, entity, input->decl.id, defaults, input->parameters.count, entity);
}

static inline void play_briefly(const Tables *tables) {
    pda_world_def def = PDA_WORLD_DEF(tables->bytecode);
    def.max_entities = FUZZ_ENTITIES;
    def.max_messages = def.max_events = FUZZ_MESSAGES;
    pda_world *world = NULL;
    if (pda_world_create(&def, &world) != PDA_OK) abort();
    pda_entity entity = PDA_NONE;
    for (pda_id character = 0; character < tables->model->characters.count; character++)
        pda_spawn(world, character, NULL, 0, &entity);
    for (int tick = 0; tick < FUZZ_TICKS; tick++) {
        for (entity = PDA_NONE; (entity = pda_next_entity(world, entity));)
            send_every_input(world, tables->model, entity);
        if (pda_tick(world) != PDA_OK) abort();
    }
    pda_world_destroy(world);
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
    play_briefly(tables);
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
