/* What STEM.c tells the engine ahead of including it; see pda/engine/own.h. */
#pragma once
#include "emit/source.h"

void write_engine(Unit *unit, const char *symbol);
