/* A tree walker for the part of the language that needs no world: arithmetic, constant lists and functions. All else
 * is handed to the caller's `read`. Functions cannot recurse, but they can call each other twice at every level, so
 * the steps of one evaluation are counted. */
#include "model/evaluate.h"

#include "base/limits.h"

enum { MOST_STEPS = 1000000, MOST_OPERANDS = 3 };

typedef struct Binding {
    const Local *local;
    int64_t value;
    const struct Binding *outer;
} Binding;

static bool ask(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    return evaluator->read && evaluator->read(evaluator, expr, value);
}

static bool operand(Evaluator *evaluator, const Expr *expr, uint32_t index, int64_t *value) {
    return evaluate(evaluator, expr->operands.items[index], value);
}

static bool apply(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    int64_t operands[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < expr->operands.count; i++)
        if (!operand(evaluator, expr, i, &operands[i])) return false;
    if ((expr->op == PDA_OP_DIV || expr->op == PDA_OP_MOD) && operands[1] == 0) return false;
    *value = pda_apply(expr->op, operands[0], operands[1], operands[2]);
    return true;
}

static bool look_up(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    for (const Binding *binding = evaluator->locals; binding; binding = binding->outer) {
        if (binding->local != expr->local) continue;
        *value = binding->value;
        return true;
    }
    return ask(evaluator, expr, value);
}

static bool evaluate_with(Evaluator *evaluator, const Binding *locals, const Expr *expr, int64_t *value) {
    const Binding *before = evaluator->locals;
    evaluator->locals = locals;
    bool known = evaluate(evaluator, expr, value);
    evaluator->locals = before;
    return known;
}

static bool call(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    Binding arguments[LIMIT_PARAMETERS];
    const Binding *last = NULL;
    for (uint32_t i = 0; i < expr->operands.count; i++) {
        arguments[i] = (Binding){.local = expr->function->parameters.items[i]->local, .outer = last};
        if (!operand(evaluator, expr, i, &arguments[i].value)) return false;
        last = &arguments[i];
    }
    return evaluate_with(evaluator, last, expr->function->body, value);
}

static bool item(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Constant *list = expr->list->constant;
    int64_t index = 0;
    if (!operand(evaluator, expr, 0, &index) || index < 0 || index / PDA_ONE >= list->values.count) return false;
    *value = list->values.items[index / PDA_ONE];
    return true;
}

static bool contains(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Constant *list = expr->list->constant;
    int64_t wanted = 0;
    if (!operand(evaluator, expr, 0, &wanted)) return false;
    *value = false;
    for (uint32_t i = 0; i < list->values.count; i++)
        if (list->values.items[i] == wanted) *value = true;
    return true;
}

static bool count_or_first(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Selection *selection = expr->selection;
    const Constant *list = selection->list.constant;
    *value = 0;
    for (uint32_t i = 0; i < list->values.count; i++) {
        Binding it = {selection->it, list->values.items[i], evaluator->locals};
        int64_t kept = true;
        if (selection->filter && !evaluate_with(evaluator, &it, selection->filter, &kept)) return false;
        if (!kept) continue;
        *value = expr->kind == EXPR_FIRST ? it.value : *value + PDA_ONE;
        if (expr->kind == EXPR_FIRST) break;
    }
    return true;
}

static bool step(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    switch (expr->kind) {
    case EXPR_CONSTANT: *value = expr->value; return true;
    case EXPR_OPERATOR: return apply(evaluator, expr, value);
    case EXPR_AND: return operand(evaluator, expr, 0, value) && (!*value || operand(evaluator, expr, 1, value));
    case EXPR_OR: return operand(evaluator, expr, 0, value) && (*value || operand(evaluator, expr, 1, value));
    case EXPR_IF: return operand(evaluator, expr, 0, value) && operand(evaluator, expr, *value ? 1 : 2, value);
    case EXPR_LOCAL: return look_up(evaluator, expr, value);
    case EXPR_CALL: return call(evaluator, expr, value);
    case EXPR_ITEM: return (expr->list->constant ? item : ask)(evaluator, expr, value);
    case EXPR_CONTAINS: return (expr->list->constant ? contains : ask)(evaluator, expr, value);
    case EXPR_COUNT:
    case EXPR_FIRST: return (expr->selection->list.constant ? count_or_first : ask)(evaluator, expr, value);
    default: return ask(evaluator, expr, value);
    }
}

bool evaluate(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    if (evaluator->steps < MOST_STEPS && expr->type.kind != TYPE_ERROR) {
        evaluator->steps++;
        if (step(evaluator, expr, value)) return true;
    }
    if (!evaluator->failed) evaluator->failed = expr;
    return false;
}
