/* Tells a fight as it happens, from the world's events and the labels in the tables. */
#ifndef DEMO_COMMENTARY_H
#define DEMO_COMMENTARY_H

#include "trio.h"

enum { MAX_FOLLOWED = 8, MAX_STATES = 32 };

/* The top-level states on a stack, bottom first. */
typedef struct Stack {
    pda_id states[MAX_STATES];
    uint32_t depth;
} Stack;

typedef struct Commentary {
    pda_world *world;
    pda_entity followed[MAX_FOLLOWED];
    Stack stacks[MAX_FOLLOWED]; /* as last told */
    size_t followed_count;
    unsigned faults;
} Commentary;

/* Introduces a unit, and tells of its stack from now on. Any past MAX_FOLLOWED are left out. */
void commentary_follow(Commentary *commentary, pda_entity unit);
/* Says so if a button that a unit is about to press will do nothing. */
void commentary_tell_press(const Commentary *commentary, pda_entity unit, const pda_explanation *explanation);
/* Call after each tick. */
void commentary_tell_tick(Commentary *commentary);
void commentary_tell_result(const Commentary *commentary);

#endif
