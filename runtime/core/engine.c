/* The shared engine, which serves any tables that bring none. */
#include "pda/engine.h"

#include "core.h"

const pda_engine *pda_engine_of(const pda_world *world) {
    return world->tables->engine ? world->tables->engine : PDA_ENGINE;
}
