/* The bar below the field: the player's own hero. */
#ifndef HUD_H
#define HUD_H

#include "view.h"

/* What to press for it, on the device that is in use. */
const char *skill_key(const View *view, int skill);
/* `target` and `aim` are what a skill would now be given. */
void draw_hero_bar(const View *view, pda_entity target, Point aim);

#endif
