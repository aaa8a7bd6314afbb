/* How far each clock must be followed: past its horizon, no table and no line of the scenario can tell two of its
 * values apart. */
#pragma once
#include "scenario/scenario.h"

#define NO_HORIZON INT64_MAX

/* In ticks. */
typedef struct Horizons {
    int64_t now;
    int64_t *ages;       /* by state id; windows whose edges are not constant lie in the frame, and are not counted */
    const Expr *raw_now; /* a use of `now` that leaves it no horizon, or NULL */
} Horizons;

Horizons horizons_find(Arena *arena, const Scenario *scenario);
