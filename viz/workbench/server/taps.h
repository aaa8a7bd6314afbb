/* What guards and costs read, as the engine itself worked it out. The tables are compiled once more with each part of
 * those expressions passed through a query that notes its value and gives it back, so they run as they did without. */
#pragma once
#include "request.h"
#include "scenario/cast.h"
#include "scenario/shelf.h"

typedef struct Tap Tap;

/* Zero has none installed. It must not move while a world listens. */
typedef struct Taps {
    Model *model;
    Query query;
    VEC(Tap *) all;
    const Tap *last;                /* the guard or the cost that was last worked out */
    uint64_t heard, began, stopped; /* counts of values: now, and before and after `last` */
    pda_query_fn *game;
    void *game_user;
} Taps;

/* Replaces the tables' bytecode. Once for each. */
void taps_install(Taps *taps, Tables *tables);
/* Stands between a new world on those tables and its own queries. */
void taps_listen(Taps *taps, pda_world *world);

/* These tell of the guard or the cost that a step of the trace has just declined. */

/* [text, value, depth] for what decided it. */
json_t *taps_parts(const Taps *taps, Arena *arena, const Cast *cast, pda_world *world);
/* False if there has been none. */
bool taps_value(const Taps *taps, int64_t *value);
/* As it was written. NULL if there has been none. */
const char *taps_text(const Taps *taps);
