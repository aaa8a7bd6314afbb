/* A game shared over ENet: as a peer, a server or a client. The session runs the ticks, through the game's hooks. */
#ifndef NETWORK_H
#define NETWORK_H

#include <stdio.h>

#include "bad_link.h"
#include "behaviour.h"
#include "effects.h"
#include "options.h"
#include "pda_enet.h"

typedef struct Network {
    Game *game;
    Effects *effects;
    pda_enet *enet;
    BadLink link;
    pda_session *session;
    pda_session_info info; /* as of the last tick */
    FILE *hashes;
    uint32_t stray_tick;
    uint32_t goal; /* --ticks, or 0 */
    bool reached;  /* it has been confirmed here, with this hash */
    uint64_t goal_hash;
} Network;

/* Says why, if it fails. It must be closed either way. */
bool network_open(Network *network, Game *game, Effects *effects, const Options *options);
void network_close(Network *network);
pda_status network_tick(Network *network, const pda_controls *controls);
bool network_is_over(const Network *network);

#endif
