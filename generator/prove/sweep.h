/* Gives one constant of the tables a series of values. Constants are folded as the tables are checked, so for each
 * value the tables are read anew, with that value in place of the one that is written. */
#pragma once
#include "scenario/scenario.h"

enum { SWEEP_MOST_VALUES = 1000 };

typedef struct Sweep {
    const Constant *constant;
    Names values; /* as the tables would spell them */
    Span written; /* between the quotes of its `value` */
} Sweep;

/* Reads `CONST=FROM..TO:STEP`. Gives NULL, or what is wrong with it. */
const char *sweep_read(Arena *arena, const Model *model, const char *text, Sweep *sweep);
/* Options under which the constant has this value. */
ParseOptions sweep_options(Arena *arena, const Sweep *sweep, const char *value, ParseOptions usual);
