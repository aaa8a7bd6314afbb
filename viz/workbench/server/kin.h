/* What the things of earlier tables are in edited ones. The page knows only the newest. */
#pragma once
#include "request.h"

typedef struct Kin {
    Arena *arena;
    const Model *then, *now;
    State **states; /* by their ids then */
} Kin;

Kin kin_of(Arena *arena, const Model *then, const Model *now);
/* Each gives what the page takes for none if it is gone: 0, -1, -1 and null. */
int kin_state(const Kin *kin, uint32_t state);
int kin_character(const Kin *kin, const Character *character);
int kin_transition(const Kin *kin, const Transition *transition);
json_t *kin_place(const Kin *kin, Span span);
/* Gives each renamed state its `was`, so that a reload keeps its frames. It comes before lowering. */
void kin_note_renames(const Kin *kin);
