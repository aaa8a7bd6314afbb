/* The screen on which a player chooses a hero and a side. All of its words about heroes come from the tables. */
#ifndef PICKER_H
#define PICKER_H

#include "view.h"

typedef struct Picker {
    int highlight; /* from 0 */
    int team;      /* 0 leaves it to the seat */
} Picker;

/* True when the highlighted hero is chosen. `seat` is the player's, which decides the side unless one is chosen. */
bool picker_notice(Picker *picker, const pda_world *world, uint32_t seat, const SDL_Event *event);
void draw_picker(const Picker *picker, const View *view, uint32_t seat);

#endif
