/* Selectors and lists, as <each>, count and first go through them.
 *
 * What a selector reads of its caller is passed to it as further arguments. Its result then depends on its arguments
 * alone, so the runtime can share it among all who ask the same in one tick. */
#include "base/limits.h"
#include "lower/lowering.h"

static bool reads_caller(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_ATTRIBUTE:
    case EXPR_BASE:
    case EXPR_SELF:
    case EXPR_OWNER:
    case EXPR_DEPTH:
    case EXPR_COOLDOWN: return true;
    case EXPR_FRAMES: return !expr->entity;
    case EXPR_ITEM:
    case EXPR_CONTAINS: return !expr->list->constant;
    case EXPR_COUNT:
    case EXPR_FIRST: return !expr->selection->list.constant;
    default: return false;
    }
}

static void note_caller_read(const Expr *expr, void *user) {
    if (reads_caller(expr)) ((SelectorCode *)user)->shareable = false;
}

Ir *captured(const Builder *builder, const Expr *expr) {
    SelectorCode *code = builder->selector;
    if (expr->kind == EXPR_CALL) expr_walk_deep(builder->arena, expr->function->body, note_caller_read, code);
    if (!reads_caller(expr) && !(expr->kind == EXPR_REMOTE && expr->entity->kind == EXPR_SELF)) return NULL;
    bool stands_alone = expr->kind < EXPR_ITEM && !(expr->kind == EXPR_FRAMES && expr->frames.source);
    if (!stands_alone || code->captures.count == LIMIT_PARAMETERS) {
        code->shareable = false;
        return NULL;
    }
    PUSH(builder->arena, code->captures, expr);
    return ir_place(builder, PLACE_GIVEN, code->parameters + code->captures.count, "caller");
}

static pda_code lower_part(Lowering *lowering, const Selector *selector, const Expr *expr, const char *part) {
    if (!expr) return 0;
    SelectorCode *code = &lowering->selector_codes[selector->decl.id];
    Builder builder =
        builder_of(lowering, new_function(lowering, expr->span, "%s %s", selector->decl.name, part), NULL);
    builder.selector = code;
    lowering->local_places[selector->it->id] = ir_place(&builder, PLACE_GIVEN, 0, "it");
    EACH (Parameter, parameter, selector->parameters)
        lowering->local_places[parameter->local->id] =
            ir_place(&builder, PLACE_GIVEN, 1 + parameter->decl.id, parameter->decl.name);
    add_return(&builder, lower_expr(&builder, expr));
    raise_to(&code->member_levels, builder.function->member_levels);
    return code_of(lowering, builder.function);
}

static const SelectorCode *selector_code(Lowering *lowering, const Selector *selector) {
    SelectorCode *code = &lowering->selector_codes[selector->decl.id];
    if (code->lowered) return code;
    *code = (SelectorCode){.lowered = true, .shareable = true, .parameters = selector->parameters.count};
    code->where = lower_part(lowering, selector, selector->where, "where");
    code->order = lower_part(lowering, selector, selector->order, "order");
    return code;
}

static Ir *ask_selector(const Builder *builder, const Selection *selection, uint32_t limit) {
    Lowering *lowering = builder->lowering;
    const Selector *selector = selection->selector;
    const SelectorCode *code = selector_code(lowering, selector);
    Irs arguments = {0}, operands = {0};
    EACH (Parameter, parameter, selector->parameters) {
        Ir *argument =
            settled(builder, parameter->decl.name, lower_expr(builder, selection->arguments.items[parameter->decl.id]));
        PUSH(builder->arena, arguments, argument);
    }
    for (uint32_t i = 0; i < arguments.count; i++)
        lowering->local_places[selector->parameters.items[i]->local->id] = arguments.items[i];
    Ir *around = selector->around   ? lower_expr(builder, selector->around)
                 : selector->within ? RUN0(builder, self)
                                    : MACRO(builder, PDA_NONE);
    Ir *within = selector->within ? lower_expr(builder, selector->within) : ir_plain(builder, 0);
    Irs head = IRS(ir_named(builder, selector->decl.id, MEANING_COMMENT, selector->decl.name), ir_plain(builder, limit),
                   around, within);
    EACH (Ir, operand, head) PUSH(builder->arena, operands, operand);
    EACH (Ir, argument, arguments) PUSH(builder->arena, operands, argument);
    EACH (const Expr, capture, code->captures) {
        Ir *value = lower_expr(builder, capture);
        PUSH(builder->arena, operands, value);
    }
    raise_to(&builder->function->member_levels, builder->open_levels + 1 + code->member_levels);
    return ir_operation(builder, PDA_RUN_select, operands);
}

static void increment(const Builder *builder, Ir *counter) {
    add_assign(builder, counter, OPERATOR(builder, ADD, counter, ir_plain(builder, 1)));
}

/* A loop over the open level, with `it` bound. */
static Builder loop_over(const Builder *builder, const Selection *selection, Ir *count, Ir *also) {
    Ir *index = hold(builder, "index", ir_plain(builder, 0));
    Builder body = add_while(builder, ir_and(builder, OPERATOR(builder, LT, index, count), also));
    body.open_levels++;
    builder->lowering->local_places[selection->it->id] = hold(&body, "it", RUN(builder, member, index));
    increment(&body, index);
    return body;
}

/* Opens a level with at most `most` members, and gives their count. */
static Ir *open_members(const Builder *builder, const Selection *selection, uint32_t most) {
    uint32_t limit = selection->selector && selection->selector->limit < most ? selection->selector->limit : most;
    raise_to(&builder->function->member_levels, builder->open_levels + 1);
    Ir *count = hold(builder, "members",
                     selection->selector ? ask_selector(builder, selection, selection->filter ? INT32_MAX : limit)
                                         : RUN(builder, gather, ir_list(builder, &selection->list)));
    if (!selection->filter) return count;
    Ir *kept = hold(builder, "kept", ir_plain(builder, 0));
    Builder body = loop_over(builder, selection, count, OPERATOR(builder, LT, kept, ir_plain(builder, limit)));
    Builder keeping = add_if(&body, lower_expr(&body, selection->filter));
    DO(&keeping, keep, kept, builder->lowering->local_places[selection->it->id]);
    increment(&keeping, kept);
    builder->lowering->local_places[selection->it->id] = NULL;
    return kept;
}

Builder begin_each(const Builder *builder, const Selection *selection) {
    return loop_over(builder, selection, open_members(builder, selection, INT32_MAX), NULL);
}

void end_each(const Builder *builder, const Selection *selection) {
    builder->lowering->local_places[selection->it->id] = NULL;
    DO0(builder, release);
}

/* The locals that an expression takes along into a function of its own. */
typedef struct Luggage {
    const Builder *inner;
    VEC(const Local *) locals;
    Irs outer_places;
} Luggage;

static void pack_local(const Expr *expr, void *user) {
    Luggage *luggage = user;
    Ir **place = expr->kind == EXPR_LOCAL ? &luggage->inner->lowering->local_places[expr->local->id] : NULL;
    if (!place || !*place || (*place)->kind != IR_PLACE || (*place)->place != PLACE_LOCAL) return;
    EACH (const Local, packed, luggage->locals)
        if (packed == expr->local) return;
    PUSH(luggage->inner->arena, luggage->locals, expr->local);
    PUSH(luggage->inner->arena, luggage->outer_places, *place);
    *place = new_ir_parameter(luggage->inner, expr->local->name);
}

Ir *lower_count_or_first(const Builder *builder, const Expr *expr) {
    const Selection *selection = expr->selection;
    bool counts = expr->kind == EXPR_COUNT;
    if (counts && !selection->selector && !selection->filter)
        return RUN(builder, list_count, ir_list(builder, &selection->list));
    Builder inner = *builder;
    inner.function =
        new_function(builder->lowering, expr->span, "%s in %s", counts ? "count" : "first", builder->function->name);
    inner.block = &inner.function->body;
    inner.open_levels = 0;
    Luggage luggage = {.inner = &inner};
    selection_walk_exprs(selection, pack_local, &luggage);

    Ir *count = open_members(&inner, selection, counts ? INT32_MAX : 1), *zero = ir_plain(builder, 0);
    Ir *result = hold(&inner, "result",
                      counts ? ir_scaled(builder, count)
                             : ir_node(builder, IR_CHOOSE, IRS(count, RUN(builder, member, zero), zero)));
    DO0(&inner, release);
    add_return(&inner, result);
    for (uint32_t i = 0; i < luggage.locals.count; i++)
        builder->lowering->local_places[luggage.locals.items[i]->id] = luggage.outer_places.items[i];
    return ir_call(builder, inner.function, luggage.outer_places);
}
