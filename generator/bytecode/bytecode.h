/* The back end that needs no C compiler: from the IR to code for the runtime's interpreter. */
#pragma once
#include "base/file.h"
#include "lower/lower.h"

/* Tables that are ready for pda_world_create. They live in the model's arena. NULL if a function needs more than
 * PDA_BC_MOST_REGISTERS values at once, which takes tens of thousands of <let>s in one list of actions. */
const pda_tables *bytecode_tables(const Program *program);
/* Those tables as the bytes of a .pda file. */
FileBytes bytecode_file(Arena *arena, const pda_tables *tables);
