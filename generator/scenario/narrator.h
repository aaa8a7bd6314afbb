/* Tells what happens in a world, a line a step: each input, who took it or why nobody did, each push, pop, change and
 * action. */
#pragma once
#include <stdio.h>

#include "pda/debug.h"
#include "scenario/cast.h"

/* Start one with its first three fields, and pass it to pda_set_trace with narrator_step. It must not move then. */
typedef struct Narrator {
    Cast *cast;
    pda_world *world;
    FILE *out; /* NULL keeps it silent, though it still follows the attributes */
    Arena scratch;
    Map known;          /* by handle: its attributes as last told */
    uint32_t told_tick; /* 1 + the tick whose heading was printed last */
    pda_entity told_entity;
    bool falling, declined; /* an input is falling; something has said why it would not take it */
} Narrator;

void narrator_step(void *user, const pda_step *step);
/* A line that is no entity's. */
void narrator_say(Narrator *narrator, uint32_t tick, const char *line);
void narrator_close(Narrator *narrator);
