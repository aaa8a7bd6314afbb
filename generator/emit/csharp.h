/* STEM.cs: typed calls for a game in C#, over bindings/Pda.cs. The game loads the tables themselves from STEM.pda. */
#pragma once
#include "emit/emit.h"

Text emit_csharp(const Program *program, const char *stem);
