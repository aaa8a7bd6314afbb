/* Compiles tables' generated C with $CC and loads it, so that scenarios can run on what a game would ship. */
#pragma once
#include "scenario/shelf.h"

/* Sets `native` or `native_error`, once. `headers` is the folder that holds pda/. */
void native_load(Tables *tables, const char *headers);
/* Unloads all that the shelf's tables have loaded. */
void native_unload(Shelf *shelf);
