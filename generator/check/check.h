/* From syntax to the model: resolves names, checks types and rules, and warns. */
#pragma once
#include "model/model.h"
#include "parse/syntax.h"

/* Parses and checks a file and its includes, in the diagnostics' arena. NULL if there were errors. */
Model *check_file(Diagnostics *diagnostics, const char *path, const ParseOptions *options);

/* Scenarios are checked against a finished model with what follows. Each reports its fault and returns NULL. */

/* An expression that stands in no character. It may use `locals`, `now`, the tables' constants, enums, states and
 * global functions, and read any entity's attributes, lists, frames, depth and cooldowns. `expected` may be NULL. */
Expr *check_outside_expression(Model *model, Diagnostics *diagnostics, const Node *node, Locals locals,
                               const Type *expected);
/* A list of state matches. */
const Match *check_outside_match(Model *model, Diagnostics *diagnostics, const Snippet *text);
/* A top-level state, looked up from `character`, which may be NULL. */
const State *check_outside_state(Model *model, Diagnostics *diagnostics, const Snippet *name,
                                 const Character *character);
