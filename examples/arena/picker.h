/* The screen on which a player chooses a hero. All of its words about them come from the tables. */
#ifndef PICKER_H
#define PICKER_H

#include "view.h"

/* Moves the highlight, which counts from 0. True when that hero is chosen. */
bool picker_notice(int *highlight, const SDL_Event *event);
void draw_picker(const View *view, int highlight);

#endif
