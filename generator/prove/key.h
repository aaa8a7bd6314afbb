/* A moment's key: two moments have the same one only if nothing can tell them apart later. */
#pragma once
#include "prove/horizon.h"
#include "prove/store.h"
#include "scenario/stage.h"

/* Must not move while it is open. */
typedef struct Keyer {
    Stage *stage;
    Horizons horizons;
    StringSet parts; /* pieces of entities, each of which many moments share */
    Buffer part;
    Buffer key;           /* the ids of its parts */
    VEC(pda_entity) gone; /* the despawned entities that this moment still names */
    struct pda_run *run;
} Keyer;

void keyer_open(Keyer *keyer, Stage *stage, Budget *budget);
void keyer_close(Keyer *keyer);
/* Sets `key`, between ticks. `streaks` has a count for each claim. */
void keyer_take(Keyer *keyer, const uint32_t *streaks);
