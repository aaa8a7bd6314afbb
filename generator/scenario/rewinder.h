/* `pdac test --rollback N`: after each tick of a player, rewinds N ticks and runs them again. Each must come to the
 * same hash and events as it first did, and the history must have nothing to retract or add. */
#pragma once
#include "scenario/player.h"

typedef struct Rewinder Rewinder;

/* Straight after player_open. It lives in the player's arena. A failure here or later stops the player. */
Rewinder *rewinder_open(Player *player, uint32_t ticks);
/* In place of player_step. */
bool rewinder_step(Rewinder *rewinder);
/* Before player_close. */
void rewinder_close(Rewinder *rewinder);
