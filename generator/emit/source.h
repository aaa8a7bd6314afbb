/* What the two halves of STEM.c share: the names by which its tables and its code refer to things. */
#pragma once
#include "emit/c_text.h"
#include "emit/emit.h"

typedef struct Unit {
    const Program *program;
    Arena *arena;
    Text text;
    Names states, inputs, actions, characters, queries; /* by id */
    Names functions;                                    /* by IrFunction.id */
    Names codes;                                        /* by code */
} Unit;

/* An empty array may not be NULL, to which C cannot add even 0. And where row 0 stands for "none" and is alone, gcc
 * warns of the engine's reads of other rows, which never happen. */
static inline uint32_t array_room(uint32_t count) {
    return count < 2 ? 2 : count;
}

/* The name of that id, or else its number. */
void write_id(Unit *unit, Names names, int64_t id);
/* The first line of the source and of the header. */
void write_banner(Text *text, const Program *program);
void write_prototypes(Unit *unit);
void write_functions(Unit *unit);
void write_tables(Unit *unit, const char *symbol);
