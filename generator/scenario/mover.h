/* The self-check of saves: after every tick, the scenario goes on in a fresh world that was restored from a save. */
#pragma once
#include "scenario/player.h"

typedef struct Loan {
    void *memory;
    size_t size;
    bool lent;
} Loan;

/* Zero is a new one. It must not move. */
typedef struct Mover {
    Arena *arena;
    VEC(Loan) loans;
    char *bytes, *again;
    size_t room;
} Mover;

/* Stops the player if the save does not come back whole. */
void mover_move(Mover *mover, Player *player);
/* After player_close. */
void mover_close(Mover *mover);
