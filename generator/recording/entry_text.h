/* A recording's entries in the words of a scenario. */
#pragma once
#include "pda/replay.h"
#include "pda/tables.h"
#include "scenario/cast.h"

/* Such as `send a damage with amount: 5 from b`. An answer is `query can_see with other: b = true`. */
void entry_write(const Cast *cast, pda_world *world, Text *text, const pda_entry *entry);
void entry_write_value(const Cast *cast, pda_world *world, Text *text, pda_type type, pda_value value);
