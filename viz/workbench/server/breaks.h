/* Running until something happens. */
#pragma once
#include "reel.h"

/* Plays on through tick `last`, or up to the deadline or a reload. Gives what stopped it sooner, if that was one of
 * `breaks` or of the reel's conditions. */
const char *breaks_run(Arena *arena, Reel *reel, const json_t *breaks, uint32_t last, double deadline);
