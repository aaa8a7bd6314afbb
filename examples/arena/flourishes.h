/* Draws the effects. They age by ticks, so they pause, slow down and run backward with the world. */
#ifndef FLOURISHES_H
#define FLOURISHES_H

#include "view.h"

void draw_running(const View *view);
void draw_flashes(const View *view);

#endif
