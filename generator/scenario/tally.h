/* What a world's events have come to so far, for the lines that look back: `did`, `ended` and `name`. */
#pragma once
#include "scenario/stage.h"

typedef struct Tally {
    Arena *arena;
    Ids *shapes; /* by action: each set of parameters that some expectation names, a bit for each */
    Map counts;
    uint64_t *births; /* by slot: how many entities had been spawned when its present one was */
    uint64_t spawns;
} Tally;

void tally_start(Tally *tally, const Stage *stage);
void tally_add(Tally *tally, const pda_event *event);
/* How many events fit a `did` or `ended` line. `values` go by parameter, and only those that it names are read. */
uint64_t tally_count(const Tally *tally, const Expectation *expectation, pda_entity entity, const pda_value *values);
