/* One entity's live stack, and why its last order was not taken. It learns that from the public trace. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "pda/debug.h"
#include "view.h"

/* Starts as zero. */
typedef struct Inspector {
    pda_world *world;
    pda_entity entity;
    pda_id character;
    pda_step declined; /* the best reason so far, while an order falls */
    bool falling;
    /* The last order that was not taken, in words, which outlast a reload. */
    char order[48], reason[96], place[96];
    pda_id input;
    uint32_t tick;
    bool was_attack, was_blocked;
} Inspector;

/* Takes the world's trace hook, and with PDA_NONE gives it up. */
void inspect(Inspector *inspector, pda_world *world, pda_entity entity);
void draw_inspector(const View *view, const Inspector *inspector);

#endif
