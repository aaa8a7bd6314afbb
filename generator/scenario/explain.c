/* Says why a condition came out as it did. It follows `and`, `or` and `not` to the parts that decided the result, and
 * gives the value of each thing that those read. */
#include "scenario/expect.h"

typedef struct Explainer {
    Stage *stage;
    Text text;
    Map said;
} Explainer;

static bool value_now(Explainer *explainer, const Expr *expr, int64_t *value) {
    return stage_evaluate(explainer->stage, expr, pda_tick_count(explainer->stage->world) - 1, value);
}

static void say(Explainer *explainer, const char *fact) {
    if (map_get(&explainer->said, fact)) return;
    map_put(explainer->stage->arena, &explainer->said, fact, explainer);
    text_format(&explainer->text, "%s%s", explainer->text.length ? "; " : "", fact);
}

static void say_value(Explainer *explainer, const Expr *expr) {
    Stage *stage = explainer->stage;
    int64_t value = 0;
    if (!value_now(explainer, expr, &value)) return;
    Text fact = {.arena = stage->arena};
    text_format(&fact, "%s is ", span_text(stage->arena, expr->span));
    cast_write_value(&stage->cast, stage->world, &fact, expr->type, value);
    say(explainer, text_string(&fact));
}

static bool lacks_attribute(const Stage *stage, const Expr *expr, pda_entity entity) {
    pda_value value = 0;
    return expr->kind == EXPR_REMOTE && pda_get(stage->world, entity, expr->key->id, &value) == PDA_NOT_IN_CHARACTER;
}

/* What lies behind a read of an entity: its absence, or its stack. */
static void say_background(Explainer *explainer, const Expr *expr) {
    Stage *stage = explainer->stage;
    pda_entity entity = PDA_NONE;
    if (!expr->entity || expr->kind == EXPR_EXISTS || !value_now(explainer, expr->entity, &entity)) return;
    const char *name = span_text(stage->arena, expr->entity->span);
    if (!pda_exists(stage->world, entity)) {
        say(explainer, arena_format(stage->arena, "%s does not exist", name));
    } else if (lacks_attribute(stage, expr, entity)) {
        say(explainer, arena_format(stage->arena, "%s has no attribute `%s`", name, expr->key->name));
    } else if (expr->kind == EXPR_FRAMES || expr->kind == EXPR_DEPTH) {
        Text fact = {.arena = stage->arena};
        text_format(&fact, "stack %s = ", name);
        cast_write_stack(&stage->cast, stage->world, &fact, entity);
        say(explainer, text_string(&fact));
    }
}

static void explain_value(Explainer *explainer, const Expr *expr, bool is_part_of_sum) {
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_LOCAL) return;
    if (!is_part_of_sum || expr->kind != EXPR_OPERATOR) say_value(explainer, expr);
    say_background(explainer, expr);
    EACH (Expr, operand, expr->operands) explain_value(explainer, operand, true);
}

static void explain_condition(Explainer *explainer, const Expr *expr) {
    int64_t result = 0, part = 0;
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        if (!value_now(explainer, expr, &result)) return;
        EACH (Expr, operand, expr->operands)
            if (value_now(explainer, operand, &part) && part == result) explain_condition(explainer, operand);
    } else if (expr->kind == EXPR_OPERATOR && expr->type.kind == TYPE_BOOL) {
        EACH (Expr, operand, expr->operands) explain_condition(explainer, operand);
    } else {
        explain_value(explainer, expr, false);
    }
}

const char *condition_explain(Stage *stage, const Expr *condition) {
    Explainer explainer = {.stage = stage, .text = {.arena = stage->arena}};
    explain_condition(&explainer, condition);
    if (!explainer.text.length) say_value(&explainer, condition);
    return text_string(&explainer.text);
}
