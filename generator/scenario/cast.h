/* Words for what is in a world: entities by their names, and values, arguments and stacks as a designer writes them. */
#pragma once
#include "base/text.h"
#include "model/model.h"
#include "pda/pda.h"

/* Start one as `Cast cast = {.arena = arena, .model = model}`. */
typedef struct Cast {
    Arena *arena;
    const Model *model;
    Map names; /* by handle */
} Cast;

void cast_add(Cast *cast, pda_entity entity, const char *name);
/* NULL if it was given none. */
const char *cast_given_name(const Cast *cast, pda_entity entity);

/* An entity without a name is its character and slot, as in `Bolt#3`. */
void cast_write_entity(const Cast *cast, pda_world *world, Text *text, pda_entity entity);
void cast_write_value(const Cast *cast, pda_world *world, Text *text, Type type, int64_t value);
/* `[1, 2, 3]`. */
void cast_write_list(const Cast *cast, pda_world *world, Text *text, Type type, const int64_t *values, size_t count);
/* `(amount: 40, target: b)`, or nothing if there are no parameters. */
void cast_write_arguments(const Cast *cast, pda_world *world, Text *text, const Parameters *parameters,
                          const pda_value *values);
/* `Alive Swing.Windup`, bottom first. */
void cast_write_stack(const Cast *cast, pda_world *world, Text *text, pda_entity entity);

/* NULL if the entity is not there. */
const Character *character_of(const Model *model, pda_world *world, pda_entity entity);
/* The path by which to open a file that the runtime names in an event or a step. */
const char *source_path_of(const Model *model, const char *name);
const char *span_text(Arena *arena, Span span);
