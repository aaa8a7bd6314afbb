/* Checks an expectation on a stage that has just run a tick, and says what was found instead. */
#pragma once
#include "scenario/tally.h"

/* NULL if it is met. Else what is actually so, in the stage's arena. */
const char *expectation_check(Stage *stage, const Tally *tally, const Expectation *expectation);
/* The values of the parts that make a condition what it is after the last tick: "b.hp is 60; b.max_hp is 100". */
const char *condition_explain(Stage *stage, const Expr *condition);
