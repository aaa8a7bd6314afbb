/* The model as the page needs it: what there is, and where each thing is written. */
#pragma once
#include "diagram/diagram.h"
#include "request.h"

json_t *outline_json(const DiagramSet *set);
/* A timeline's tracks, each with the text that decides its times. */
json_t *tracks_json(const DiagramSet *set, const State *state);
