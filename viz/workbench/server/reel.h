/* A play that can be wound to any tick. What is played is always a scenario or a recording: the page plays by adding
 * lines to a scenario, which is played again from where it first differs. Edited tables are reloaded into the world at
 * some tick, and the ticks before that keep the tables that they were played on. */
#pragma once
#include "chronicle.h"
#include "edition.h"
#include "keyframe.h"
#include "kin.h"
#include "recording/tape.h"

typedef struct Reel {
    Arena arena;
    Arena stage_arena; /* of the present player */
    const char *path, *key;
    VEC(Edition *) editions; /* oldest first, from tick 0. A recording has one */
    Edition *playing;
    uint32_t last_tick; /* of its script */
    bool recorded;
    Tape tape;
    Player player;    /* of a recording, only the stage is used, to evaluate on */
    const char *stop; /* why it can go no further than it is, or NULL */
    VEC(Keyframe *) keyframes;
    Chronicle chronicle;
    pda_trace_fn *listener;
    void *listener_user;
} Reel;

/* When new tables take over, unless the script differs sooner. */
typedef struct Takeover {
    uint32_t tick; /* if they are edited */
    bool replay;   /* at tick 0, edited or not */
} Takeover;

/* NULL is allowed. */
void reel_close(Reel *reel);
/* NULL before it has a script. */
Edition *reel_newest(const Reel *reel);
/* Takes a script that was prepared by its newest edition, or by a new one that it then owns. It keeps all that is known
 * of the ticks before the first that may differ. */
void reel_set_script(Reel *reel, Edition *edition, Scenario *scenario, Takeover takeover);
/* The same for a tape that has been started. The scenario only lends it names. */
void reel_set_tape(Reel *reel, Scenario *scenario);

/* The next tick to run. */
uint32_t reel_position(const Reel *reel);
/* Runs it, and tells `listener` of its steps. False if it cannot, and then `stop` says why. */
bool reel_step(Reel *reel, pda_trace_fn *listener, void *user);
/* Winds toward being about to run that tick. False if it stopped, or the deadline came first. */
bool reel_seek(Reel *reel, uint32_t tick, double deadline);
/* Whether the next tick is the first of other tables than the stage's. */
bool reel_reload_is_due(const Reel *reel);
/* If it is, moves the world to them now, as the next step would. All that the stage held is replaced. */
void reel_reload(Reel *reel);
/* From the stage's tables to the newest. */
Kin reel_kin(const Reel *reel, Arena *arena);
/* In seconds, from no particular moment. */
double reel_clock(void);
