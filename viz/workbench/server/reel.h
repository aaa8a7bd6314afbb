/* A play that can be wound to any tick. What is played is always a scenario or a recording: the page plays by adding
 * lines to a scenario. So a new script or new tables are played again from where they first differ, and what is seen is
 * always what `pdac test` would see. */
#pragma once
#include "chronicle.h"
#include "recording/tape.h"
#include "scenario/player.h"

typedef struct Keyframe Keyframe;

typedef struct Reel {
    Arena arena;       /* the tables, and each script that was read against them */
    Arena stage_arena; /* of the present script's player */
    size_t script_bytes;
    json_t *loaded; /* the request that brought the tables */
    const char *key;
    Shelf shelf;
    const Scenario *scenario; /* its expectations are dropped, and its claims are the conditions to break on */
    uint32_t last_tick;       /* of its script */
    bool recorded;
    Tape tape;
    Player player;    /* of a recording, only the stage is used, to evaluate on */
    const char *stop; /* why it can go no further than it is, or NULL */
    VEC(Keyframe *) keyframes;
    Chronicle chronicle;
    pda_world *spare; /* see reel_before */
    pda_trace_fn *listener;
    void *listener_user;
} Reel;

/* NULL is allowed. */
void reel_close(Reel *reel);
/* Takes a new script, and keeps all that is known of the ticks before it differs. */
void reel_set_script(Reel *reel, Scenario *scenario);
/* The same for a tape that has been started. The scenario only lends it names. */
void reel_set_tape(Reel *reel, Scenario *scenario);

/* The next tick to run. */
uint32_t reel_position(const Reel *reel);
/* Runs it, and tells `listener` of its steps. False if it cannot, and then `stop` says why. */
bool reel_step(Reel *reel, pda_trace_fn *listener, void *user);
/* Winds toward being about to run that tick. False if it stopped, or the deadline came first. */
bool reel_seek(Reel *reel, uint32_t tick, double deadline);
/* A copy of the stage as the coming tick will find it, which is what its guards see of other entities. */
bool reel_before(Reel *reel, Arena *arena, Stage *before);
/* In seconds, from no particular moment. */
double reel_clock(void);
