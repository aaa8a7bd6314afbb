/* Puts one frame together, from the scene, the bars and what the window has to say. */
#ifndef SCREEN_H
#define SCREEN_H

#include "window.h"

void draw_screen(Window *window, double now);

#endif
