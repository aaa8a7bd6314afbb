/* A game and the way that it is run: alone, or over a network. */
#ifndef MATCH_H
#define MATCH_H

#include "network.h"
#include "requests.h"
#include "solo.h"

typedef struct Match {
    Game game;
    Effects effects;
    Requests requests;
    int pick; /* that of --hero, from 1; else 0 */
    bool online;
    Solo solo;
    Network network;
    size_t kills_told;
} Match;

/* Says why, if it gives NULL. */
Match *match_open(const Options *options);
void match_close(Match *match);
/* This machine's player's, or PDA_NO_PLAYER. */
uint32_t match_seat(const Match *match);
/* That player's hero, or PDA_NONE. */
pda_entity match_hero(const Match *match);
double match_tick_rate(const Match *match);
/* One tick of real time. Says why, if it fails. */
bool match_tick(Match *match, const Intent *intent);

/* Whether the status is PDA_OK. If not, it says what went wrong. */
bool succeeded(pda_status status);
/* Seconds, from any start. */
double clock_now(void);

#endif
