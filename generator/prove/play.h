/* Plays the ticks of a scenario that leaves choices open. Whoever drives it makes them. */
#pragma once
#include "scenario/stage.h"

typedef struct Chooser {
    /* Gives a number below `count`, which is at least 2. */
    int64_t (*choose)(void *user, int64_t count);
    /* It decides draws, which the seed does otherwise, and is offered no call that is known to do nothing. */
    bool is_exhaustive;
    /* Either may be NULL. `cue` is NULL for a call that was chosen. */
    void (*called)(void *user, const Call *call, const Cue *cue);
    void (*drew)(void *user, const pda_draw *draw, int64_t result);
    void *user;
} Chooser;

typedef VEC(const Exploration *) Explorations;

/* Must not move while it is open. */
typedef struct Play {
    Stage stage;
    Chooser chooser;
    Explorations *options; /* by actor */
    const Call **offered;  /* room for one actor's */
    /* Of the last tick: the first fault that no line expects, and the first `expect` that was not met. */
    const pda_event *fault;
    const Cue *missed;
} Play;

/* NULL, or why the file cannot be played in more than one way. */
const char *play_refusal(Arena *arena, const Scenario *scenario);
/* Each of these three gives false with the cause in `stage.error`. Close the stage in any case. */
bool play_open(Play *play, Arena *arena, const Scenario *scenario, const pda_tables *tables, Chooser chooser);
bool play_tick(Play *play);
/* Brings the count of ticks in a row on which the claim's condition was true up to date. */
bool play_count_streak(Play *play, const Claim *claim, uint32_t *streak);
/* In words, the last tick's `fault` or `missed`. */
const char *play_mishap(Play *play, Arena *arena);
