/* Puts each frame together, from the scene, the bars and what the window has to say. */
#ifndef SCREEN_H
#define SCREEN_H

#include "window.h"

void draw_screen(Window *window);
/* Opens a window, and shows frames until it is closed. */
bool run_window(Match *match, const Options *options);

#endif
