/* The bar below the field: the player's own hero. */
#ifndef HUD_H
#define HUD_H

#include "view.h"

/* What to press for it, on the device that is in use. */
const char *skill_key(const View *view, int skill);
void draw_hero_bar(const View *view, Point aim);

#endif
