/* One tick's trace for the page, with the values behind each guard that was false. */
#pragma once
#include "probe.h"

/* Start one with its first five fields, and give it to a trace with steps_hear. */
typedef struct Steps {
    Arena *arena;
    Stage *stage, *before;
    pda_entity entity; /* whose steps are wanted */
    json_t *list;
    pda_step input;
    bool falling;
} Steps;

void steps_hear(void *user, const pda_step *step);
