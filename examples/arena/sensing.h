/* Layer 1, sensing: what a character can find out. The tables find units for themselves, with selectors. What only the
 * game knows, the pillars, they ask for with a query. A player senses through the cursor. */
#ifndef SENSING_H
#define SENSING_H

#include "field.h"

/* A pda_query_fn, whose `user` is the Field. */
pda_value answer_query(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments);

typedef enum Side { ANY_SIDE, FOES, FRIENDS } Side;

/* The living unit nearest to a point and within reach of it, or PDA_NONE. Sides are as `asker` sees them. */
pda_entity nearest_unit(pda_world *world, pda_entity asker, Side side, Point point, pda_number reach);
/* Whom a player means: a foe near the aim, else a friend right under it, else nobody. */
pda_entity meant_target(pda_world *world, pda_entity hero, Point aim);

#endif
