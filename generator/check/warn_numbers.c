/* Numbers that are not what they look like. These look through folded and named constants, at how they were written. */
#include <string.h>

#include "check/warnings.h"

enum { PERCENT = 100 };

typedef struct Search {
    const Model *model;
    Diagnostics *diagnostics;
} Search;

/* Past names and signs, to the operation or the literal. */
static const Expr *as_written(const Expr *expr) {
    for (;;) {
        if (expr->unfolded)
            expr = expr->unfolded;
        else if (expr->kind == EXPR_OPERATOR && expr->op == PDA_OP_NEG)
            expr = expr->operands.items[0];
        else
            return expr;
    }
}

static bool loses_digits(const Expr *expr) {
    if (expr->kind != EXPR_OPERATOR || expr->op != PDA_OP_DIV) return false;
    const Expr *a = expr->operands.items[0], *b = expr->operands.items[1];
    if (a->kind != EXPR_CONSTANT || b->kind != EXPR_CONSTANT || !b->value) return false;
    int64_t quotient = pda_div(a->value, b->value);
    return pda_mul_div(quotient, b->value, PDA_ONE) != a->value;
}

static void warn_of_lost_digits(const Search *search, const Expr *product) {
    EACH (Expr, factor, product->operands) {
        if (!loses_digits(as_written(factor))) continue;
        Diagnostic *diagnostic = report(search->diagnostics, CODE_LOST_DIGITS, factor->span,
                                        "this division is cut to %s before it is multiplied",
                                        value_text(search->model, factor->type, factor->value));
        report_hint(search->diagnostics, diagnostic, "multiply first, and divide last");
    }
}

static void warn_of_percent(const Search *search, const Expr *expr, int64_t least, const char *what) {
    const Expr *literal = expr ? as_written(expr) : NULL;
    if (literal && literal->kind == EXPR_VARIABLE && literal->variable->value)
        literal = as_written(literal->variable->value);
    if (!literal || literal->kind != EXPR_CONSTANT || pda_abs(literal->value) < least) return;
    if (memchr(literal->span.source->text + literal->span.start, '%', literal->span.end - literal->span.start)) return;
    Type number = {.kind = TYPE_NUMBER};
    int64_t value = expr->kind == EXPR_CONSTANT ? expr->value : literal->value;
    const char *written = value_text(search->model, number, value);
    Diagnostic *diagnostic = report(search->diagnostics, CODE_MISSING_PERCENT, expr->span, "as %s, %s means %s%%", what,
                                    written, value_text(search->model, number, pda_mul_div(value, PERCENT, 1)));
    report_hint(search->diagnostics, diagnostic, "did you mean `%s%%`?", written);
}

static void look_at(const Expr *expr, void *user) {
    Search *search = user;
    if (expr->kind == EXPR_OPERATOR && expr->op == PDA_OP_MUL) warn_of_lost_digits(search, expr);
    if (expr->kind == EXPR_CHANCE) warn_of_percent(search, expr->operands.items[0], PDA_ONE + 1, "a chance");
    if (!expr->unfolded) return;
    /* A named constant is looked at where it is declared, so that a long chain of them is no deep recursion. */
    if (expr->unfolded->span.source == expr->span.source && expr->unfolded->span.start == expr->span.start)
        expr_walk(expr->unfolded, look_at, search);
}

void warn_of_numbers(const Model *model, Diagnostics *diagnostics) {
    Search search = {.model = model, .diagnostics = diagnostics};
    EACH (Constant, constant, model->constants) expr_walk(constant->written, look_at, &search);
    EACH (Function, function, model->functions) expr_walk(function->body, look_at, &search);
    EACH (Selector, selector, model->selectors) {
        const Expr *parts[] = {selector->within, selector->where, selector->order};
        for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], look_at, &search);
    }
    EACH (Character, character, model->characters) {
        EACH (Attribute, attribute, character->attributes) {
            const Expr *parts[] = {attribute->value, attribute->min, attribute->max};
            for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], look_at, &search);
        }
        EACH (Cooldown, cooldown, character->cooldowns) expr_walk(cooldown->time, look_at, &search);
    }
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        state_walk_exprs(model_state(model, id), look_at, &search);
        EACH (Modifier, modifier, model_state(model, id)->modifiers)
            warn_of_percent(&search, modifier->percent, 2 * PDA_ONE, "a `percent`");
    }
}
