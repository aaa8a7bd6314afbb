/* Evaluates what an entity's modifiers, bounds and windows read of it, from outside. Anything else has no value here.
 */
#pragma once
#include "request.h"
#include "scenario/stage.h"

enum { NO_FRAME = -1 };

typedef struct Probe {
    Arena *arena;
    Stage *stage;
    pda_entity entity;
    int64_t frame;
} Probe;

bool probe_value(const Probe *probe, const Expr *expr, int64_t *value);
const char *probe_text(const Probe *probe, Type type, int64_t value);
