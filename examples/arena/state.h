/* All that the game itself must rewind with the world, and send with it: who plays which hero, and how well. */
#ifndef STATE_H
#define STATE_H

#include "pda/pda.h"

enum { SEATS = 4, SIDES = 2 };

typedef struct Seat {
    pda_entity hero;
    int64_t pick, team; /* of that hero */
    int64_t away;       /* the player has gone, and a bot plays it */
    /* The stick, so that a client can guess that another player walks on. */
    int64_t walking, heading;
    int64_t kills, deaths;
} Seat;

/* Nothing but 64-bit integers. */
typedef struct GameState {
    pda_entity referee;
    int64_t first_bot; /* the place in the roster from which bots are chosen */
    Seat seats[SEATS];
    pda_entity bots[SIDES][SEATS]; /* a bot fills each place that the seat of that number leaves free */
} GameState;

/* The bytes are the same on every machine. */
void state_save(const GameState *state, uint8_t bytes[sizeof(GameState)]);
void state_load(GameState *state, const uint8_t bytes[sizeof(GameState)]);

#endif
