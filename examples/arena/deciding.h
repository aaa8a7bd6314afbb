/* Layer 2, deciding: what a player wants, from a keyboard and mouse or a gamepad. The bots and minions decide in their
 * tables, and send the same inputs as a player's. */
#ifndef DECIDING_H
#define DECIDING_H

#include <SDL.h>

#include "intent.h"

/* Starts as zero. */
typedef struct Devices {
    SDL_GameController *pad;
    bool pad_aims;   /* it was touched after the mouse */
    unsigned tapped; /* buttons that went down since the last tick, and may be up again */
    SDL_Point cursor;
} Devices;

void devices_notice(Devices *devices, const SDL_Event *event);
/* `cursor` is where the mouse points on the field. */
Intent decide_by_devices(Devices *devices, pda_world *world, pda_entity hero, Point cursor);
/* Stands in for a person under --bots, so that controls cross the network as they would in play. */
Intent decide_alone(pda_world *world, pda_entity hero);

#endif
