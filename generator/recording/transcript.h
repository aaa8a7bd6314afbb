/* From a recording to a scenario that makes the same calls and expects the same end. */
#pragma once
#include "recording/tape.h"

/* Plays a tape whose tables are loaded, from its start through tick `last`. The scenario is then played itself, and is
 * good only if it ends with the same hash. Gives NULL, or what went wrong; `scenario` is set if it got that far. */
const char *transcribe(Tape *tape, uint32_t last, const char **scenario);
