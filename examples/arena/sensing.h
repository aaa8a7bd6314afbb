/* Layer 1, sensing: what a character can find out. The tables find units for themselves, with selectors. What only the
 * game knows, the pillars, they ask for with a query. A player senses through the cursor. */
#ifndef SENSING_H
#define SENSING_H

#include "field.h"

/* Answers the query of that name. `user` is the Field. */
pda_number way_round(void *user, pda_number x, pda_number y, pda_number heading);

typedef enum Side { ANY_SIDE, FOES, FRIENDS } Side;

/* The living unit nearest to a point and within reach of it, or PDA_NONE. Sides are as `asker` sees them. */
pda_entity nearest_unit(pda_world *world, pda_entity asker, Side side, Point point, pda_number reach);
/* Whom a player means by a skill, which is the header's id of an input: a foe near the aim, else a friend right under
 * it, else nobody. If the skill's guard wants another, it is the nearest to the aim that will do. */
pda_entity skill_target(pda_world *world, pda_entity hero, pda_id skill, Point aim);
/* A foe near the aim if it is in reach, else the nearest that is. */
pda_entity attack_target(pda_world *world, pda_entity hero, Point aim);

typedef struct Census {
    unsigned entities, standing[2], fallen; /* the last two are of heroes: blue and red, and of either */
} Census;

Census take_census(pda_world *world);

#endif
