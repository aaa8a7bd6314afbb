/* The engine that serves any tables. */
#include "pda/engine.h"
