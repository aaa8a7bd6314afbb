/* Entities as they stand between ticks. A handle travels as a string, since JavaScript's numbers cannot hold it. */
#pragma once
#include "kin.h"
#include "probe.h"

json_t *entities_json(const Kin *kin, Stage *stage);
/* Its frames, attributes and cooldowns. NULL if it is not there. */
json_t *inspection_json(const Kin *kin, Stage *stage, pda_entity entity);
pda_entity handle_of(const char *text);
