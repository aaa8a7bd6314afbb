/* Layer 4, behaviour: a world that runs the tables. Every rule is in them, so all that is left for C is to put the
 * players in, and to keep the score. A tick is game_before, the orders, pda_tick and game_after, alone or on a network.
 */
#ifndef BEHAVIOUR_H
#define BEHAVIOUR_H

#include "field.h"
#include "pda/net.h"

enum { SEATS = 4, GAME_STATE_BYTES = (2 * SEATS + 2) * 8 };

/* All that the game itself must rewind with the world. */
typedef struct GameState {
    pda_entity heroes[SEATS];
    int64_t picks[SEATS];
    int64_t falls[2]; /* of each team's heroes */
} GameState;

typedef struct Game {
    pda_world *world;
    Field field;
    GameState state;
    uint32_t crowd; /* how many bots a stress test has; else 0 */
} Game;

/* The world points into `game`, which must then stay where it is. */
pda_status game_create(Game *game, uint64_t seed, uint32_t crowd);
void game_before(Game *game, const pda_player *players, uint32_t player_count);
void game_after(Game *game);

void game_save(const Game *game, uint8_t bytes[GAME_STATE_BYTES]);
void game_load(Game *game, const uint8_t bytes[GAME_STATE_BYTES]);

#endif
