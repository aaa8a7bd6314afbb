/* Layer 4, behaviour: a world that runs the tables. Every rule is in them, so all that is left for C is to put the
 * heroes in. A tick is game_before, the orders, pda_tick and game_after, alone or on a network. */
#ifndef BEHAVIOUR_H
#define BEHAVIOUR_H

#include "arena.h"
#include "seats.h"

enum { MATCH_ENTITIES = 256 };

typedef struct Game {
    pda_world *world;
    const pda_tables *loaded; /* NULL while the world runs the generated C */
    Field field;
    arena_queries queries;
    GameState state;
    uint32_t crowd; /* how many bots a stress test has; else 0 */
} Game;

/* It takes over `loaded`, and must be destroyed even if this fails. The world points into `game`, so that cannot move.
 */
pda_status game_create(Game *game, const pda_tables *loaded, uint64_t seed, uint32_t crowd);
void game_destroy(Game *game);
void game_before(Game *game, const pda_player *players, uint32_t player_count);
void game_after(Game *game);

#endif
