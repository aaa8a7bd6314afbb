/* The bars above and below the field. */
#ifndef HUD_H
#define HUD_H

#include "behaviour.h"
#include "view.h"

extern const char *const skill_keys[SKILL_COUNT];

void draw_score(const View *view, const GameState *state);
/* The boss and the latest kills. */
void draw_course(const View *view);
/* The player's own hero. `target` and `aim` are what a skill would now be given. */
void draw_hero_bar(const View *view, pda_entity target, Point aim);

#endif
