/* A world that is set up for a scenario: it knows the entities' names, answers queries and forces draws. A stage makes
 * single calls and runs single ticks. Which, and when, is up to whoever drives it. */
#pragma once
#include "pda/debug.h"
#include "scenario/cast.h"
#include "scenario/scenario.h"

/* The entities as they stood before this tick, for answers to read. */
typedef struct Likeness {
    pda_entity entity;
    const Character *character;
    pda_value *values; /* one for each of Scenario.answer_reads */
} Likeness;

/* Must not move while it is open, as the world's hooks point to it. */
typedef struct Stage {
    Arena *arena;
    const Scenario *scenario;
    const Model *model;
    pda_world_def def;
    pda_world *world;
    pda_entity *entities; /* by actor; PDA_NONE until it is spawned or named */
    Cast cast;
    const Expr **answers;    /* by query */
    Likeness *likenesses;    /* by slot, if answers read entities */
    VEC(const Call *) draws; /* for the coming tick */
    const Actor *spawning;
    const char *error; /* why the last function that returned false did */
} Stage;

/* `tables` are the scenario's, as either kind of code. Close the stage even if this fails. */
bool stage_open(Stage *stage, Arena *arena, const Scenario *scenario, const pda_tables *tables);
void stage_close(Stage *stage);
/* Replaces its world by an empty one. */
bool stage_renew(Stage *stage);
/* Makes one call for the coming tick. A call on an entity that has despawned does nothing. */
bool stage_call(Stage *stage, const Call *call);
/* Runs one tick, and forgets its forced draws. False if it did not run, lost events, or an answer had no value. */
bool stage_tick(Stage *stage);
void stage_bind(Stage *stage, const Actor *actor, pda_entity entity);

static inline pda_entity stage_entity(const Stage *stage, const Actor *actor) {
    return stage->entities[actor->local.id];
}

/* The stage's own pda_draw_fn, for a hook that takes its place and must still honour `draw` lines. False if no line
 * forces this draw. */
bool stage_forced_draw(const Stage *stage, const pda_draw *draw, int64_t *result);

/* ---- observe.c ---- */

/* An expression's value between ticks, when `now` is that tick. */
bool stage_evaluate(Stage *stage, const Expr *expr, uint32_t now, int64_t *value);
/* The scenario's answer to a query, from within a tick. If it has no value, that is 0 and `error` is set. */
pda_value stage_answer(Stage *stage, pda_id query, const pda_value *arguments);
