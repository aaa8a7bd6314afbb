/* What must hold of any tables that invent_tables writes, whatever they do. */
#pragma once
#include "base/text.h"
#include "scenario/scenario.h"

/* Not a broken promise: a tick had more events than a scenario holds, so nothing can be told. */
extern const char TOO_BUSY[];

/* Plays the scenario, then empties its world. Gives the first promise that was broken, or NULL. Adds to `faults` an
 * `expect fault` line for each fault that the scenario met. */
const char *invariants_check(Arena *arena, const Scenario *scenario, Text *faults);
