/* Layer 5, movement: the game's own physics, in integers so that every machine agrees. The tables ask for a step with
 * the action `move_body`; this decides where the body ends up, and writes that back. */
#ifndef MOVEMENT_H
#define MOVEMENT_H

#include "field.h"

pda_number body_radius(const pda_world *world, pda_entity unit);
/* Makes the steps that the last tick asked for. */
void move_bodies(pda_world *world, Field field);
/* Eases apart units that overlap. It tries every pair, so it is not for crowds. */
void separate_bodies(pda_world *world, Field field);

#endif
