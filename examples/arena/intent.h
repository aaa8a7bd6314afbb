/* What deciding hands to requests: how a player wants things at this moment, whatever the device. */
#ifndef INTENT_H
#define INTENT_H

#include "field.h"

typedef enum Button {
    BUTTON_SKILL1,
    BUTTON_SKILL2,
    BUTTON_SKILL3,
    BUTTON_SKILL4,
    BUTTON_ATTACK,
    BUTTON_RELOAD,
    BUTTON_DOWN,
    BUTTON_FORWARD,
} Button;

#define BUTTON_BIT(button) (1u << (button))

typedef struct Intent {
    int pick; /* the hero, from 1; 0 before one is chosen */
    int team; /* 0 leaves it to the seat */
    bool walking;
    int heading; /* degrees */
    Point aim;
    unsigned buttons; /* those that are down */
} Intent;

#endif
