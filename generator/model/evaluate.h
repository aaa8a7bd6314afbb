/* Evaluates an expression outside a world: to fold constants, and for scenarios. */
#pragma once
#include "model/model.h"

typedef struct Evaluator Evaluator;
struct Evaluator {
    /* Gives the value of what is not arithmetic, a constant list or a function's call and parameters. It evaluates the
     * operands that it needs, and returns false if it has no value. May be NULL. */
    bool (*read)(Evaluator *evaluator, const Expr *expr, int64_t *value);
    void *user;
    const Expr *failed;           /* what had no value, or faulted */
    const struct Binding *locals; /* the evaluator's own */
    uint32_t steps;               /* bounds the work of one evaluation */
};

/* False if something had no value, or on a division by zero or a bad index. */
bool evaluate(Evaluator *evaluator, const Expr *expr, int64_t *value);
