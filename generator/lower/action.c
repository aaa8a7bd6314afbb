/* Actions. The steps of a script are in script.c. */
#include "lower/lowering.h"

/* ---- Writes ---- */

void write_attribute(const Builder *builder, const Attribute *attribute, Ir *value) {
    Ir *bounded = within_bounds(builder, attribute, value);
    if (bounded)
        add_assign(builder, stored_attribute(builder, attribute), bounded);
    else
        DO(builder, store, ir_named(builder, attribute->decl.id, MEANING_COMMENT, attribute->decl.name), value);
    if (attribute_facts(builder->lowering, attribute)->stirs) DO0(builder, stir);
}

static void stir_list(const Builder *builder, const List *list) {
    if (list->attribute ? attribute_facts(builder->lowering, list->attribute)->stirs
                        : variable_stirs(builder->lowering, list->variable))
        DO0(builder, stir);
}

/* Tables take away by adding a negative. */
static Ir *new_value(const Builder *builder, const Action *action, Ir *old) {
    const Expr *value = action->value;
    if (action->kind == ACTION_SET) return lower_expr(builder, value);
    if (value->kind == EXPR_OPERATOR && value->op == PDA_OP_NEG)
        return OPERATOR(builder, SUB, old, lower_expr(builder, value->operands.items[0]));
    return OPERATOR(builder, ADD, old, lower_expr(builder, value));
}

static void write_item(const Builder *builder, const Action *action) {
    const Expr *place = action->place;
    Ir *list = ir_list(builder, place->list), *site = ir_site(builder, place->span);
    Ir *index = settled(builder, "index", lower_expr(builder, place->operands.items[0]));
    /* So that a bad index in an <add> is one fault, not two. */
    Ir *inside = ir_and(builder, OPERATOR(builder, GE, index, ir_plain(builder, 0)),
                        OPERATOR(builder, LT, index, RUN(builder, list_count, list)));
    Ir *old = ir_node(builder, IR_CHOOSE, IRS(inside, RUN(builder, list_get, list, index, site), ir_plain(builder, 0)));
    DO(builder, list_set, list, index, new_value(builder, action, old), site);
    stir_list(builder, place->list);
}

static void write_parameter(const Builder *builder, const Action *action) {
    const Expr *place = action->place;
    Ir *old = lower_expr(builder, place), *value = new_value(builder, action, old);
    if (parameter_is_fixed(builder, place)) {
        add_assign(builder, old, value);
        return;
    }
    value = settled(builder, "value", value);
    EACH (Input, input, *place->parameter.inputs) {
        Builder taking = add_if(builder, ir_got(builder, input));
        add_assign(&taking, parameter_place(builder, place, input), value);
    }
}

static void write_place(const Builder *builder, const Action *action) {
    const Expr *place = action->place;
    if (place->kind == EXPR_ITEM || place->kind == EXPR_PARAMETER) {
        (place->kind == EXPR_ITEM ? write_item : write_parameter)(builder, action);
        return;
    }
    Ir *old = place->kind == EXPR_ATTRIBUTE ? stored_attribute(builder, place->attribute) : lower_expr(builder, place);
    Ir *value = new_value(builder, action, old);
    if (place->kind == EXPR_ATTRIBUTE) {
        write_attribute(builder, place->attribute, value);
    } else if (place->kind == EXPR_TIME_LEFT) {
        DO(builder, set_time_left, value);
    } else if (place->kind == EXPR_INPUT_FOR) {
        value = settled(builder, "duration", value);
        Builder timed = add_if(builder, RUN0(builder, argument));
        add_assign(&timed, old, value);
    } else {
        add_assign(builder, old, value);
        if (variable_stirs(builder->lowering, place->variable)) DO0(builder, stir);
    }
}

/* ---- Messages ---- */

Ir **lower_arguments(const Builder *builder, Arguments arguments, uint32_t count) {
    Ir **values = NEW_ARRAY(builder->arena, Ir *, count);
    uint32_t effects = 0;
    EACH (Argument, argument, arguments) {
        values[argument->index] = lower_expr(builder, argument->value);
        effects += ir_has_effect(values[argument->index]);
    }
    EACH (Argument, argument, arguments)
        if (effects > 1 && ir_has_effect(values[argument->index]))
            values[argument->index] = hold(builder, argument->name, values[argument->index]);
    return values;
}

static Ir *value_or(const Builder *builder, const Expr *expr, Ir *otherwise) {
    return expr ? lower_expr(builder, expr) : otherwise;
}

static Ir *target_of(const Builder *builder, const Action *action) {
    return value_or(builder, action->target, MACRO(builder, PDA_OWN_QUEUE));
}

static void add_with_list(const Builder *builder, pda_operation operation, Irs head, Ir *const *values,
                          uint32_t count) {
    Irs operands = {0};
    EACH (Ir, operand, head) PUSH(builder->arena, operands, operand);
    for (uint32_t i = 0; i < count; i++) PUSH(builder->arena, operands, values[i] ? values[i] : ir_plain(builder, 0));
    add_do(builder, ir_operation(builder, operation, operands));
}

static void lower_send(const Builder *builder, const Action *action) {
    uint32_t count = action->input->parameters.count;
    Ir **values = lower_arguments(builder, action->arguments, count);
    Ir *target = target_of(builder, action), *sender = value_or(builder, action->as, RUN0(builder, self));
    Ir *input = ir_constant(builder, action->input->decl.id, MEANING_INPUT),
       *delay = value_or(builder, action->time, NULL);
    Ir *site = ir_site(builder, action->span);
    add_with_list(builder, delay ? PDA_RUN_delay : PDA_RUN_send,
                  delay ? IRS(target, input, sender, delay, site) : IRS(target, input, sender, site), values, count);
}

Irs lower_push_values(const Builder *builder, const Action *action, int64_t *given) {
    uint32_t count = 0;
    EACH (Argument, argument, action->arguments) raise_to(&count, argument->index + 1);
    Ir **variables = lower_arguments(builder, action->arguments, count);
    Irs values = {0};
    Ir *duration = value_or(builder, action->time, ir_plain(builder, 0));
    *given = action->time != NULL;
    if (action->time || count) PUSH(builder->arena, values, duration);
    for (uint32_t i = 0; i < count; i++) {
        *given |= (int64_t)(variables[i] != NULL) << (i + 1);
        PUSH(builder->arena, values, variables[i] ? variables[i] : ir_plain(builder, 0));
    }
    return values;
}

static void lower_push(const Builder *builder, const Action *action) {
    int64_t given = 0;
    Irs values = lower_push_values(builder, action, &given);
    Ir *target = target_of(builder, action),
       *state = action->state ? ir_state(builder, action->state) : lower_expr(builder, action->value);
    Ir *source = value_or(builder, action->as, RUN0(builder, self));
    add_with_list(builder, PDA_RUN_push,
                  IRS(target, state, source, ir_constant(builder, given, MEANING_BITS), ir_site(builder, action->span)),
                  values.items, values.count);
}

static void lower_remove(const Builder *builder, const Action *action) {
    const Expr *parts[] = {action->count, action->stacks, action->by};
    Ir *values[COUNT_OF(parts)], *target = target_of(builder, action);
    int64_t given = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        values[i] = value_or(builder, parts[i], NULL);
        given |= (int64_t)(parts[i] != NULL) << i;
    }
    Ir *set = ir_set(builder, action->match);
    add_with_list(builder, PDA_RUN_remove,
                  IRS(target, set, ir_constant(builder, given, MEANING_BITS), ir_site(builder, action->span)), values,
                  given ? COUNT_OF(parts) : 0);
}

static void lower_do(const Builder *builder, const Action *action) {
    uint32_t count = action->game_action->parameters.count;
    Ir **values = lower_arguments(builder, action->arguments, count);
    Ir *id = ir_constant(builder, action->game_action->decl.id, MEANING_ACTION), *site = ir_site(builder, action->span);
    if (!action->game_action->async) {
        add_with_list(builder, PDA_RUN_act, IRS(id, site), values, count);
        return;
    }
    Ir *level = builder->holds_async ? ir_named(builder, builder->state->level, MEANING_COMMENT, builder->state->path)
                                     : MACRO(builder, PDA_ANY);
    Ir *time = action->time ? OPERATOR(builder, MIN, lower_expr(builder, action->time),
                                       ir_constant(builder, PDA_TICKS(PDA_MAX_TICKS), MEANING_TIME))
                            : MACRO(builder, PDA_NEVER);
    if (action->time && is_constant(action->time) && action->time->value != PDA_NEVER) time = time->operands.items[0];
    add_with_list(builder, PDA_RUN_begin, IRS(id, level, time, site), values, count);
}

static void lower_spawn(const Builder *builder, const Action *action) {
    Ids places = {0};
    Irs values = {0};
    PUSH(builder->arena, places, action->arguments.count);
    EACH (Argument, argument, action->arguments) {
        Ir *value = lower_expr(builder, argument->value);
        PUSH(builder->arena, places, argument->index);
        PUSH(builder->arena, values, value);
    }
    Ir *into = action->into ? ir_named(builder, 1 + action->into->decl.id, MEANING_COMMENT, action->into->decl.name)
                            : ir_plain(builder, 0);
    Irs head = IRS(ir_constant(builder, action->character->decl.id, MEANING_CHARACTER),
                   ir_plain(builder, add_ids(builder->lowering, places).first), into, ir_site(builder, action->span));
    add_with_list(builder, PDA_RUN_spawn, head, values.items, values.count);
}

/* ---- Lists of actions ---- */

static void lower_let(const Builder *builder, const Action *action, bool in_frame) {
    const Local *local = action->local;
    Ir *value = lower_expr(builder, action->value), *place = value;
    if (value->kind != IR_CONSTANT) {
        place = in_frame ? script_word(builder, local->name, local->type) : new_ir_local(builder, local->name);
        add_assign(builder, place, value);
    }
    builder->lowering->local_places[local->id] = place;
}

void lower_sequence(const Builder *outer, const Actions *actions) {
    for (uint32_t i = 0; i < actions->count; i++) {
        Builder builder = *outer;
        builder.span = actions->items[i]->span;
        if (actions->items[i]->kind == ACTION_LET)
            lower_let(&builder, actions->items[i], builder.thread && outlasts_function(actions, i + 1));
        else
            lower_action(&builder, actions->items[i]);
    }
}

static void lower_choice(const Builder *builder, const Action *action) {
    Builder rest = *builder;
    EACH (Branch, branch, action->branches) {
        if (branch->when) rest.span = branch->when->span;
        Builder body = branch->when ? add_if(&rest, lower_expr(&rest, branch->when)) : rest;
        if (branch->when) rest = add_else(&rest);
        lower_sequence(&body, &branch->body);
    }
}

static void lower_despawn(const Builder *builder) {
    DO0(builder, despawn);
    for (uint32_t i = 0; i < builder->open_levels; i++) DO0(builder, release);
    if (builder->thread)
        add_return(builder, ir_plain(builder, 0));
    else
        add_goto(builder, builder->list_end);
}

static void lower_cooldown_action(const Builder *builder, const Action *action) {
    Ir *cooldown = ir_named(builder, action->cooldown->decl.id, MEANING_COMMENT, action->cooldown->decl.name);
    if (action->kind == ACTION_SPEND)
        DO(builder, spend, cooldown);
    else if (action->time)
        DO(builder, recharge, cooldown, lower_expr(builder, action->time));
    else
        DO(builder, refill, cooldown);
}

static void lower_list_action(const Builder *builder, const Action *action) {
    Ir *list = ir_list(builder, action->list);
    if (action->kind == ACTION_APPEND)
        DO(builder, list_append, list, lower_expr(builder, action->value));
    else
        DO(builder, list_clear, list);
    stir_list(builder, action->list);
}

static void lower_each(const Builder *builder, const Action *action) {
    Builder body = begin_each(builder, action->selection);
    lower_sequence(&body, &action->body);
    end_each(builder, action->selection);
}

void lower_action(const Builder *builder, const Action *action) {
    switch (action->kind) {
    case ACTION_SET:
    case ACTION_ADD: write_place(builder, action); break;
    case ACTION_APPEND:
    case ACTION_CLEAR: lower_list_action(builder, action); break;
    case ACTION_LET: lower_let(builder, action, false); break;
    case ACTION_IF: lower_choice(builder, action); break;
    case ACTION_SEND: lower_send(builder, action); break;
    case ACTION_PUSH: lower_push(builder, action); break;
    case ACTION_REMOVE: lower_remove(builder, action); break;
    case ACTION_RECHARGE:
    case ACTION_SPEND: lower_cooldown_action(builder, action); break;
    case ACTION_DO: lower_do(builder, action); break;
    case ACTION_SPAWN: lower_spawn(builder, action); break;
    case ACTION_DESPAWN: lower_despawn(builder); break;
    case ACTION_EACH: lower_each(builder, action); break;
    default: lower_step(builder, action); break;
    }
}

void lower_actions(const Builder *outer, const Actions *actions) {
    Builder builder = *outer;
    Label end = new_label(outer);
    builder.list_end = &end;
    lower_sequence(&builder, actions);
    add_label(outer, &end);
}
