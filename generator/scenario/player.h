/* Plays a scenario's timed lines on a stage, a tick at a time, and collects what went wrong. It prints nothing. */
#pragma once
#include "scenario/expect.h"

typedef struct Failure {
    Span span; /* the line that was not met, or the last one before an unexpected fault */
    uint32_t tick;
    const char *expected, *actual;
} Failure;
typedef VEC(Failure *) Failures;

/* Any of these may be NULL. They are called in this order within a tick. */
typedef struct Audience {
    void (*call)(void *user, const Cue *cue);                            /* is about to be made */
    void (*ticked)(void *user);                                          /* the world has run the tick */
    void (*checked)(void *user, const Cue *cue, const Failure *failure); /* a naming or an expectation; NULL if met */
    void *user;
} Audience;

/* Must not move while it is open. */
typedef struct Player {
    Stage stage;
    Tally tally;
    Audience audience;
    uint32_t next_cue;
    Failures failures;
    Map faults;   /* the unexpected ones that have been noted */
    bool stopped; /* by a failure after which nothing more can be trusted */
} Player;

/* A world that cannot be created is a failure, which stops the player. */
void player_open(Player *player, Arena *arena, const Scenario *scenario, const pda_tables *tables);
void player_close(Player *player);
/* Makes the coming tick's calls, runs it, and checks its lines. False, doing nothing, once the scenario is over. */
bool player_step(Player *player);
/* Notes a failure on the last tick that was run, and stops. */
void player_stop(Player *player, const char *expected, const char *actual);

/* With its file and line, and what was expected and found on a line each. */
void failure_print(const Failure *failure, FILE *out);
