/* From the model to what runs: the runtime's tables, and the code that they name. */
#pragma once
#include "lower/ir.h"
#include "model/model.h"

typedef struct Program {
    const Model *model;
    /* Complete but for `functions`, `selector_service` and `bytecode`, which each back end supplies. The ids of
     * states, inputs, actions, characters, queries, enums, constants and keys are the model's. */
    pda_tables tables;
    /* Each is used: it has a code, or is called. Codes run from 1 to tables.functions_count - 1. */
    VEC(IrFunction *) functions;
    Names set_names; /* what each of the tables' sets is, in the designer's words */
} Program;

/* Needs a model without errors, and builds in its arena. */
Program *lower(const Model *model);
