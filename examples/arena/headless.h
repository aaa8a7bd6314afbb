/* With no window: a server, or a player that plays by itself. */
#ifndef HEADLESS_H
#define HEADLESS_H

#include "match.h"

bool run_headless(Match *match, const Options *options);

#endif
