/* Expressions. An attribute is read straight from the record wherever the survey shows that to be right. */
#include "lower/lowering.h"

enum { MOST_INLINED_BOUNDS = 2 };

static Ir *typed_constant(const Builder *builder, Type type, int64_t value) {
    switch (type.kind) {
    case TYPE_NUMBER: return ir_constant(builder, value, MEANING_NUMBER);
    case TYPE_TIME: return ir_constant(builder, value, MEANING_TIME);
    case TYPE_BOOL: return ir_bool(builder, value);
    case TYPE_STATE: return ir_constant(builder, value, MEANING_STATE);
    case TYPE_ENTITY: return MACRO(builder, PDA_NONE);
    default: return ir_named(builder, value, MEANING_COMMENT, value_text(builder->lowering->model, type, value));
    }
}

static Irs lower_all(const Builder *builder, Exprs exprs) {
    Irs all = {0};
    EACH (Expr, expr, exprs) {
        Ir *ir = lower_expr(builder, expr);
        PUSH(builder->arena, all, ir);
    }
    return all;
}

/* ---- Places ---- */

Ir *stored_attribute(const Builder *builder, const Attribute *attribute) {
    return ir_place(builder, PLACE_ATTRIBUTE, attribute_facts(builder->lowering, attribute)->word,
                    attribute->decl.name);
}

Ir *frame_word(const Builder *builder, uint32_t word, const char *name) {
    return ir_place(builder, PLACE_FRAME, word, name);
}

Ir *variable_place(const Builder *builder, const Variable *variable) {
    return builder->preparing ? ir_place(builder, PLACE_GIVEN, 1 + variable->decl.id, variable->decl.name)
                              : frame_word(builder, variable_word(builder->lowering, variable), variable->decl.name);
}

Ir *ir_list(const Builder *builder, const List *list) {
    const char *name = list->constant ? list->constant->decl.name : NULL;
    if (list->attribute) name = list->attribute->decl.name;
    if (list->variable) name = list->variable->decl.name;
    return ir_named(builder, list_of(builder->lowering, list), MEANING_COMMENT, name);
}

Ir *ir_got(const Builder *builder, const Input *input) {
    return OPERATOR(builder, EQ, RUN0(builder, input), ir_constant(builder, input->decl.id, MEANING_INPUT));
}

Ir *parameter_place(const Builder *builder, const Expr *parameter, const Input *input) {
    return ir_place(builder, PLACE_ARGUMENT, (uint32_t)parameter_index(&input->parameters, parameter->parameter.name),
                    parameter->parameter.name);
}

/* A script may have come by a way on which it took no input. */
bool parameter_is_fixed(const Builder *builder, const Expr *parameter) {
    const Inputs *inputs = parameter->parameter.inputs;
    int first = parameter_index(&inputs->items[0]->parameters, parameter->parameter.name);
    EACH (Input, input, *inputs)
        if (parameter_index(&input->parameters, parameter->parameter.name) != first) return false;
    return !builder->thread;
}

static Ir *read_parameter(const Builder *builder, const Expr *expr) {
    if (parameter_is_fixed(builder, expr)) return parameter_place(builder, expr, expr->parameter.inputs->items[0]);
    Ir *value = ir_plain(builder, 0);
    EACH (Input, input, *expr->parameter.inputs)
        value = ir_node(builder, IR_CHOOSE, IRS(ir_got(builder, input), parameter_place(builder, expr, input), value));
    return value;
}

/* ---- Attributes ---- */

Ir *within_bounds(const Builder *builder, const Attribute *attribute, Ir *value) {
    EACH (const Attribute, view, attribute_facts(builder->lowering, attribute)->views)
        if (view->min != attribute->min || view->max != attribute->max) return NULL;
    if (builder->inlined_bounds == MOST_INLINED_BOUNDS) return NULL;
    Builder inner = *builder;
    inner.inlined_bounds++;
    if (attribute->max) value = OPERATOR(builder, MIN, value, lower_expr(&inner, attribute->max));
    return attribute->min ? OPERATOR(builder, MAX, value, lower_expr(&inner, attribute->min)) : value;
}

static Ir *read_attribute(const Builder *builder, const Attribute *attribute) {
    const Trait *modified = attribute_facts(builder->lowering, attribute)->trait;
    Ir *general = RUN(builder, attribute, ir_named(builder, attribute->decl.id, MEANING_COMMENT, attribute->decl.name));
    general->harmless = !builder->lowering->reads_may_fault;
    Ir *plain = stored_attribute(builder, attribute);
    if (!is_steady(builder->lowering, attribute)) plain = within_bounds(builder, attribute, plain);
    if (!plain || !modified) return plain ? plain : general;
    return ir_node(
        builder, IR_CHOOSE,
        IRS(RUN(builder, has_trait, ir_constant(builder, (int64_t)modified->bit, MEANING_BITS)), general, plain));
}

/* ---- Frames ---- */

Ir *state_age(const Builder *builder, const State *state) {
    return OPERATOR(builder, SUB, RUN0(builder, clock),
                    frame_word(builder, facts_of(builder->lowering, state)->entered_word, "entered"));
}

static Ir *frame_query(const Builder *builder, FrameQuery query) {
    static const char *const names[] = {"PDA_FRAMES_HAS", "PDA_FRAMES_COUNT", "PDA_FRAMES_STACKS",
                                        "PDA_FRAMES_REMAINING", "PDA_FRAMES_TOP"};
    return ir_named(builder, query, MEANING_MACRO, names[query]);
}

static Ir *read_frames(const Builder *builder, const Expr *expr) {
    const Match *match = expr->frames.match;
    const Trait *trait = trait_of(builder->lowering, match->ranges);
    bool by_trait = expr->frames.query == FRAMES_HAS && !expr->frames.source && trait && trait->exact;
    Ir *entity = expr->entity ? lower_expr(builder, expr->entity) : NULL;
    Ir *source = expr->frames.source ? lower_expr(builder, expr->frames.source) : MACRO(builder, PDA_ANY);
    if (entity) {
        builder->lowering->tables->shape.view_frames |= !by_trait;
        builder->lowering->glimpsed[match->id] |=
            expr->frames.source || expr->frames.query == FRAMES_STACKS || expr->frames.query == FRAMES_REMAINING;
        return RUN(builder, seen_frames, entity, frame_query(builder, expr->frames.query), ir_set(builder, match),
                   source);
    }
    if (by_trait) return RUN(builder, has_trait, ir_named(builder, (int64_t)trait->bit, MEANING_BITS, match->text));
    if (expr->frames.query == FRAMES_TOP && !expr->frames.source && match->ranges.count == 1)
        return RUN(builder, top_is, ir_constant(builder, match->ranges.items[0].first, MEANING_STATE),
                   ir_constant(builder, match->ranges.items[0].last, MEANING_STATE));
    return RUN(builder, frames, frame_query(builder, expr->frames.query), ir_set(builder, match), source);
}

static Ir *read_cooldown(const Builder *builder, const Expr *expr) {
    static const char *const names[] = {"PDA_COOLDOWN_READY", "PDA_COOLDOWN_CHARGES", "PDA_COOLDOWN_REMAINING"};
    const Decl *cooldown = &expr->cooldown.own->decl;
    return RUN(builder, cooldown, ir_named(builder, expr->cooldown.query, MEANING_MACRO, names[expr->cooldown.query]),
               ir_named(builder, cooldown->id, MEANING_COMMENT, cooldown->name));
}

static Ir *read_is(const Builder *builder, const Expr *expr) {
    const Character *character = expr->kind == EXPR_IS ? expr->character : NULL;
    Ir *entity = lower_expr(builder, expr->entity);
    if (!character) return RUN(builder, seen_is, entity, ir_plain(builder, 0), MACRO(builder, INT32_MAX));
    return RUN(builder, seen_is, entity, ir_constant(builder, character->decl.id, MEANING_CHARACTER),
               ir_constant(builder, character_last_heir(character), MEANING_CHARACTER));
}

/* ---- Operators and calls ---- */

static Ir *apply(const Builder *builder, const Expr *expr) {
    Irs operands = lower_all(builder, expr->operands);
    if (expr->op != PDA_OP_DIV && expr->op != PDA_OP_MOD) return ir_operator(builder, expr->op, operands);
    const Expr *divisor = expr->operands.items[1];
    if (is_constant(divisor) && divisor->value) return ir_operator(builder, expr->op, operands);
    PUSH(builder->arena, operands, ir_site(builder, expr->span));
    return ir_operation(builder, expr->op == PDA_OP_DIV ? PDA_RUN_divide : PDA_RUN_modulo, operands);
}

static const IrFunction *user_function(Lowering *lowering, const Function *function) {
    IrFunction **lowered = &lowering->user_functions[function->decl.id];
    if (*lowered) return *lowered;
    *lowered = new_function(lowering, function->decl.span, "%s", function->decl.name);
    Builder builder = builder_of(lowering, *lowered, NULL);
    EACH (Parameter, parameter, function->parameters)
        lowering->local_places[parameter->local->id] = new_ir_parameter(&builder, parameter->decl.name);
    Ir *body = lower_expr(&builder, function->body);
    (*lowered)->pure = !ir_has_effect(body);
    add_return(&builder, body);
    return *lowered;
}

static Ir *ask_game(const Builder *builder, const Expr *expr) {
    Irs operands = {0}, arguments = lower_all(builder, expr->operands);
    PUSH(builder->arena, operands, ir_constant(builder, expr->query->decl.id, MEANING_QUERY));
    EACH (Ir, argument, arguments) PUSH(builder->arena, operands, argument);
    return ir_operation(builder, PDA_RUN_query, operands);
}

/* A push's list variables are empty, and it has no frame to keep them in yet. */
static bool is_unborn(const Builder *builder, const List *list) {
    return builder->preparing && list->variable;
}

static Ir *read_list(const Builder *builder, const Expr *expr) {
    if (expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST)
        return is_unborn(builder, &expr->selection->list) ? ir_plain(builder, 0) : lower_count_or_first(builder, expr);
    if (is_unborn(builder, expr->list)) return ir_plain(builder, 0);
    Ir *list = ir_list(builder, expr->list), *operand = lower_expr(builder, expr->operands.items[0]);
    return expr->kind == EXPR_ITEM ? RUN(builder, list_get, list, operand, ir_site(builder, expr->span))
                                   : RUN(builder, list_contains, list, operand);
}

static Ir *read_own(const Builder *builder, const Expr *expr) {
    const Lowering *lowering = builder->lowering;
    uint32_t word = 0;
    switch (expr->kind) {
    case EXPR_SENDER: return RUN0(builder, sender);
    case EXPR_SELF: return RUN0(builder, self);
    case EXPR_SOURCE: return builder->preparing ? RUN0(builder, sender) : RUN0(builder, source);
    case EXPR_NOW: return RUN0(builder, now);
    case EXPR_ELAPSED: return ir_scaled(builder, state_age(builder, expr->state));
    case EXPR_TIME_LEFT: return RUN0(builder, time_left);
    case EXPR_DEPTH: return RUN0(builder, depth);
    case EXPR_OWNER:
        word = lowering->tables->shape.owner_word;
        return word ? ir_place(builder, PLACE_ATTRIBUTE, word - 1, "owner") : MACRO(builder, PDA_NONE);
    case EXPR_STACKS:
        word = facts_of(lowering, builder->state->top)->stacks_word;
        return word ? frame_word(builder, word - 1, "stacks") : ir_constant(builder, PDA_ONE, MEANING_NUMBER);
    default: return RUN0(builder, argument); /* `reason` and `succeeded` */
    }
}

Ir *lower_expr(const Builder *builder, const Expr *expr) {
    Ir *passed = builder->selector ? captured(builder, expr) : NULL;
    if (passed) return passed;
    switch (expr->kind) {
    case EXPR_CONSTANT: return typed_constant(builder, expr->type, expr->value);
    case EXPR_OPERATOR: return apply(builder, expr);
    case EXPR_AND: return ir_node(builder, IR_AND, lower_all(builder, expr->operands));
    case EXPR_OR: return ir_node(builder, IR_OR, lower_all(builder, expr->operands));
    case EXPR_IF: return ir_node(builder, IR_CHOOSE, lower_all(builder, expr->operands));
    case EXPR_LOCAL: return builder->lowering->local_places[expr->local->id];
    case EXPR_ATTRIBUTE: return read_attribute(builder, expr->attribute);
    case EXPR_BASE: return stored_attribute(builder, expr->attribute);
    case EXPR_VARIABLE: return variable_place(builder, expr->variable);
    case EXPR_PARAMETER: return read_parameter(builder, expr);
    case EXPR_INPUT_FOR: return ir_place(builder, PLACE_ARGUMENT, 0, "for");
    case EXPR_GOT: return ir_got(builder, expr->input);
    case EXPR_FRAMES: return read_frames(builder, expr);
    case EXPR_COOLDOWN: return read_cooldown(builder, expr);
    case EXPR_REMOTE:
        passed = lower_expr(builder, expr->entity);
        return RUN(builder, seen, passed,
                   ir_named(builder, column_of(builder->lowering, expr->key), MEANING_COMMENT, expr->key->name));
    case EXPR_IS:
    case EXPR_EXISTS: return read_is(builder, expr);
    case EXPR_DISTANCE: return ir_operation(builder, PDA_RUN_distance, lower_all(builder, expr->operands));
    case EXPR_ITEM:
    case EXPR_CONTAINS:
    case EXPR_COUNT:
    case EXPR_FIRST: return read_list(builder, expr);
    case EXPR_RANDOM: return ir_operation(builder, PDA_RUN_random, lower_all(builder, expr->operands));
    case EXPR_CHANCE: return ir_operation(builder, PDA_RUN_chance, lower_all(builder, expr->operands));
    case EXPR_QUERY: return ask_game(builder, expr);
    case EXPR_CALL: {
        const IrFunction *function = user_function(builder->lowering, expr->function);
        return ir_call(builder, function, lower_all(builder, expr->operands));
    }
    default: return read_own(builder, expr);
    }
}

Ir *lower_ticks(const Builder *builder, const Expr *time) {
    return is_constant(time) ? ir_plain(builder, pda_whole_ticks(time->value))
                             : OPERATOR(builder, WHOLE_TICKS, lower_expr(builder, time));
}

pda_operand lower_operand(Lowering *lowering, const Expr *expr, const State *state, const char *owner,
                          const char *part) {
    if (!expr || is_constant(expr)) return (pda_operand){expr ? expr->value : 0, 0};
    uintptr_t key = (uintptr_t)expr;
    IrFunction *function = map_get_bytes(&lowering->operand_codes, &key, sizeof key);
    if (!function) {
        function = new_function(lowering, expr->span, "%s %s", owner, part);
        map_put_bytes(lowering->arena, &lowering->operand_codes, arena_copy(lowering->arena, &key, sizeof key),
                      sizeof key, function);
        Builder builder = builder_of(lowering, function, state);
        add_return(&builder, lower_expr(&builder, expr));
        raise_to(&lowering->operand_levels, function->member_levels);
    }
    return (pda_operand){0, code_of(lowering, function)};
}
