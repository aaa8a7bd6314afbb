/* What the time axis shows: for each entity, how its frames and attributes changed and what came to it. It holds
 * changes only, so idle ticks cost nothing, and it goes by names, so it outlasts a reload. */
#pragma once
#include "pda/debug.h"
#include "request.h"
#include "scenario/cast.h"

/* Zero is an empty one. */
typedef struct Chronicle {
    Arena arena;
    Map lives; /* by handle */
    Map names; /* each that was used, to its number from 1 */
    VEC(struct Life *) touched;
    uint32_t end; /* it holds the ticks before this */
    uint64_t points;
} Chronicle;

/* For each step of tick `end`, and then once after it. */
void chronicle_step(Chronicle *chronicle, const Model *model, const pda_step *step);
void chronicle_tick(Chronicle *chronicle, const Cast *cast, pda_world *world);
bool chronicle_is_full(const Chronicle *chronicle);
/* The ticks that follow may be of other tables. */
void chronicle_change_tables(Chronicle *chronicle);
/* Forgets this tick and all after it. */
void chronicle_cut(Chronicle *chronicle, uint32_t tick);
void chronicle_free(Chronicle *chronicle);

/* An entity's series from `from` to `to`, thinned to a few points for each of `columns` stretches of time. */
json_t *chronicle_json(const Chronicle *chronicle, pda_entity entity, uint32_t from, uint32_t to, uint32_t columns);
/* False if it never had that attribute. */
bool chronicle_first_value(const Chronicle *chronicle, pda_entity entity, const Attribute *attribute, pda_value *value);
/* Calls `visit` for each fault up to that tick, in no order. */
void chronicle_faults(const Chronicle *chronicle, uint32_t last,
                      void (*visit)(void *user, uint32_t tick, const char *fault), void *user);
