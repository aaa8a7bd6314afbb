/* Evaluates the tables' own expressions from outside, to show what a guard or a modifier read. What the public API does
 * not tell, such as `elapsed` or a random draw, has no value here and is left out rather than guessed. */
#pragma once
#include "request.h"
#include "scenario/stage.h"

enum { NO_FRAME = -1 };

typedef struct Probe {
    Arena *arena;
    Stage *stage;
    Stage *before; /* other entities as the tick found them; may be NULL */
    pda_entity entity;
    int64_t frame;
    uint32_t tick;
    const pda_step *input; /* the one that is falling, or NULL */
} Probe;

bool probe_value(const Probe *probe, const Expr *expr, int64_t *value);
const char *probe_text(const Probe *probe, Type type, int64_t value);
/* [text, value, depth] for the parts that decide a condition, and for what the functions among them read. */
json_t *probe_parts(const Probe *probe, const Expr *condition);
