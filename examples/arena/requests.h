/* Layer 3, requests: from what a player wants to the tables' inputs. Nothing here asks whether an input can be taken.
 * One that comes too early waits in its entity, for the `buffer` and with the `priority` that the tables give it. */
#ifndef REQUESTS_H
#define REQUESTS_H

#include "intent.h"
#include "pda/net.h"

/* The places in pda_controls.held. */
enum { HELD_PICK, HELD_WALKING, HELD_HEADING };

/* The only inputs that a player may order, by Button, and then two that no button is for. */
enum { ORDER_COUNT = BUTTON_FORWARD + 3 };
extern const pda_id player_orders[ORDER_COUNT];

typedef struct Requests {
    unsigned buttons;      /* of the tick before */
    unsigned attack_ticks; /* for which that button has been down */
} Requests;

/* One tick's controls, with the ids of arena.h. */
pda_controls make_controls(Requests *requests, const Intent *intent, pda_world *world, pda_entity hero);
/* The stick is held and not ordered, so that a session guesses that a distant player walks on. */
void send_held(pda_world *world, pda_entity hero, const pda_controls *controls);
/* A network session does this itself. */
void send_orders(pda_world *world, pda_entity hero, const pda_controls *controls);

#endif
