/* Layer 3, requests: from what a player wants to the tables' inputs. Nothing here asks whether an input can be taken.
 * One that comes too early waits in its entity, for the `buffer` and with the `priority` that the tables give it. */
#ifndef REQUESTS_H
#define REQUESTS_H

#include "intent.h"
#include "pda/net.h"

/* The places in pda_controls.held. The stick is held and not ordered, so that a session guesses that it stays. */
enum { HELD_PICK, HELD_TEAM, HELD_WALKING, HELD_HEADING };

/* The only inputs that a player may order, by Button, and then `release`. */
enum { ORDER_COUNT = BUTTON_FORWARD + 2 };
extern const pda_id player_orders[ORDER_COUNT];

typedef struct Requests {
    unsigned buttons;      /* of the tick before */
    unsigned attack_ticks; /* for which that button has been down */
} Requests;

/* One tick's controls, with the world's own ids. */
pda_controls make_controls(Requests *requests, const Intent *intent, pda_world *world, pda_entity hero);
/* A network session does this itself. */
void send_orders(pda_world *world, pda_entity hero, const pda_controls *controls);

#endif
