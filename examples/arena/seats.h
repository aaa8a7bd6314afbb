/* Puts heroes on the field: four a side, of which players have some and bots the rest. */
#ifndef SEATS_H
#define SEATS_H

#include "field.h"
#include "pda/net.h"
#include "state.h"

/* `hero` is the world's id. A world that is full gives PDA_NONE. */
pda_entity spawn_hero(pda_world *world, pda_id hero, int team, Point place);
/* What a seat's controls ask for. Unless they choose, the seats take the two sides in turn. */
int wanted_team(uint32_t seat, int32_t held_team);
/* Before each tick. */
void fill_seats(GameState *state, pda_world *world, const pda_player *players, uint32_t player_count);
/* After each tick: each player's kills and deaths. */
void keep_tallies(GameState *state, pda_world *world);

#endif
