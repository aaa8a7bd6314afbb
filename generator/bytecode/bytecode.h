/* The back end that needs no C compiler: from the IR to code for the runtime's interpreter. */
#pragma once
#include "lower/lower.h"

/* Tables that are ready for pda_world_create. They live in the model's arena. */
const pda_tables *bytecode_tables(const Program *program);
