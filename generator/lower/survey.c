/* Finds out what the tables use, so that they pay for nothing else: which attributes are written or modified, what a
 * watch or a bound depends on, who takes which input, and how much room messages need. */
#include "lower/lowering.h"

enum { REMOVE_VALUES = 3, POSITION_COLUMNS = 3 };

typedef struct Surveyor {
    Lowering *lowering;
    const State *state;
} Surveyor;

static void walk_modifier(Lowering *lowering, const Modifier *modifier, void (*visit)(const Expr *expr, void *user)) {
    const Expr *parts[] = {modifier->add, modifier->percent, modifier->multiply, modifier->override};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk_deep(lowering->arena, parts[i], visit, lowering);
}

static void walk_bounds(Lowering *lowering, const Attribute *attribute, void (*visit)(const Expr *expr, void *user),
                        void *user) {
    expr_walk_deep(lowering->arena, attribute->min, visit, user);
    expr_walk_deep(lowering->arena, attribute->max, visit, user);
}

/* ---- What is used ---- */

static void note_expr(const Expr *expr, void *user) {
    Lowering *lowering = user;
    pda_shape *shape = &lowering->tables->shape;
    shape->viewed |= expr->entity || expr->kind == EXPR_DISTANCE;
    if (expr->kind == EXPR_FRAMES) PUSH(lowering->arena, lowering->asked, expr->frames.match);
    if (expr->kind == EXPR_ELAPSED) facts_of(lowering, expr->state)->aged = true;
    if (expr->kind == EXPR_RANDOM || expr->kind == EXPR_CHANCE) shape->draws_word = 1;
}

static void note_fault(const Expr *expr, void *user) {
    bool divides = expr->kind == EXPR_OPERATOR && (expr->op == PDA_OP_DIV || expr->op == PDA_OP_MOD);
    if (expr->kind == EXPR_ITEM ||
        (divides && !(is_constant(expr->operands.items[1]) && expr->operands.items[1]->value)))
        ((Lowering *)user)->reads_may_fault = true;
}

static void note_taker(Lowering *lowering, uint32_t input, const State *state) {
    Ids *takers = &lowering->takers[input];
    uint32_t id = is_floor(lowering, state) ? state->decl.id : state->top->decl.id;
    if (!takers->count || takers->items[takers->count - 1] != id) PUSH(lowering->arena, *takers, id);
}

static void note_message(Lowering *lowering, const Action *action) {
    pda_shape *shape = &lowering->tables->shape;
    shape->posts |= action->target || action->kind == ACTION_SPAWN;
    shape->pends |= action->kind == ACTION_SEND && action->time;
    lowering->frames_carry_data |=
        (action->kind == ACTION_PUSH || action->kind == STEP_CALL) && (action->time || action->as || action->target);
    if (action->kind == ACTION_REMOVE) raise_to(&shape->message_words, REMOVE_VALUES);
    if (action->kind != ACTION_SPAWN) return;
    raise_to(&shape->message_words, action->arguments.count);
    shape->owner_word = 1;
    if (action->into) attribute_facts(lowering, action->into)->written = true;
}

static void note_action(const Action *action, void *user) {
    const Surveyor *surveyor = user;
    Lowering *lowering = surveyor->lowering;
    note_message(lowering, action);
    lowering->despawns |= action->kind == ACTION_DESPAWN;
    if (action->place && action->place->kind == EXPR_ATTRIBUTE)
        attribute_facts(lowering, action->place->attribute)->written = true;
    EACH (Input, input, action->inputs) note_taker(lowering, input->decl.id, surveyor->state);
    if (action->kind != ACTION_DO || !action->game_action->async) return;

    facts_of(lowering, surveyor->state)->anchors = true;
}

Ids inputs_of(const Lowering *lowering, const Transition *transition) {
    Ids inputs = {0};
    EACH (Input, input, transition->inputs)
        PUSH(lowering->arena, inputs,
             transition->trigger == TRIGGER_TAKEN ? lowering->taken_inputs[input->decl.id] : input->decl.id);
    if (transition->trigger == TRIGGER_WATCH) PUSH(lowering->arena, inputs, lowering->tables->watch_input);
    if (transition->trigger == TRIGGER_INCOMING) PUSH(lowering->arena, inputs, lowering->tables->incoming_input);
    return inputs;
}

static void number_input(Lowering *lowering, uint32_t *id) {
    if (!*id) *id = lowering->input_count++;
}

/* The runtime's own inputs are never 0, which means that there is none. */
static void number_inputs(Lowering *lowering) {
    const Model *model = lowering->model;
    lowering->input_count = (uint32_t)pda_max(model->inputs.count, 1);
    lowering->taken_inputs = NEW_ARRAY(lowering->arena, uint32_t, model->inputs.count);
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        EACH (Transition, transition, model_state(model, id)->transitions) {
            if (transition->trigger == TRIGGER_WATCH) number_input(lowering, &lowering->tables->watch_input);
            if (transition->trigger == TRIGGER_INCOMING) number_input(lowering, &lowering->tables->incoming_input);
            if (transition->trigger == TRIGGER_TAKEN)
                EACH (Input, input, transition->inputs) number_input(lowering, &lowering->taken_inputs[input->decl.id]);
        }
    }
    lowering->takers = NEW_ARRAY(lowering->arena, Ids, lowering->input_count);
}

static void find_involved_inputs(Lowering *lowering) {
    const Model *model = lowering->model;
    lowering->involved = NEW_ARRAY(lowering->arena, bool, model->inputs.count);
    EACH (Input, input, model->inputs) {
        lowering->involved[input->decl.id] |= input->buffer || input->pattern || lowering->taken_inputs[input->decl.id];
        if (input->pattern)
            EACH (Input, heard, input->pattern->heard) lowering->involved[heard->decl.id] = true;
    }
}

bool needs_latch(const Transition *watch) {
    if (watch->trigger != TRIGGER_WATCH) return false;
    return watch->outcome == OUTCOME_STAY ||
           (watch->to && watch->to != watch->holder && state_contains(watch->holder, watch->to));
}

static void note_transition(Lowering *lowering, const Transition *transition) {
    StateFacts *facts = facts_of(lowering, transition->holder);
    Ids inputs = inputs_of(lowering, transition);
    for (uint32_t i = 0; i < inputs.count; i++) note_taker(lowering, inputs.items[i], transition->holder);
    EACH (Cost, cost, transition->costs) attribute_facts(lowering, cost->attribute)->written = true;
    for (uint32_t i = 0; transition->incoming && i < transition->incoming->ranges.count; i++)
        for (uint32_t id = transition->incoming->ranges.items[i].first;
             id <= transition->incoming->ranges.items[i].last; id++)
            lowering->state_facts[id].watched = true;
    facts->aged |= !transition->time && (transition->from || transition->until);
    facts->keeps_words |= transition->time || needs_latch(transition);
    /* A timer that may be due at once waits in the queue, and must leave it with its state. */
    facts->anchors |= transition->trigger == TRIGGER_EVERY ||
                      (transition->time && !(is_constant(transition->time) && transition->time->value > 0));
}

static void note_state(Lowering *lowering, const State *state) {
    StateFacts *facts = facts_of(lowering, state);
    state_walk_exprs(state, note_expr, lowering);
    state_walk_actions(state, note_action, &(Surveyor){lowering, state});
    EACH (Transition, transition, state->transitions) note_transition(lowering, transition);
    EACH (Modifier, modifier, state->modifiers) {
        AttributeFacts *modified = attribute_facts(lowering, modifier->attribute);
        PUSH(lowering->arena, modified->modifiers, modifier);
        PUSH(lowering->arena, modified->modified_in, (IdRange){state->decl.id, state->last_id});
        walk_modifier(lowering, modifier, note_fault);
    }
    facts->keeps_words |= facts->aged || state->run;
    facts->anchors |= state->run != NULL;
    lowering->has_scripts |= state->run != NULL;
    lowering->tables->shape.pends |= state->run || state->channel;
    raise_to(&lowering->tables->shape.message_words, 1 + state->variables.count);
}

static void note_character(Lowering *lowering, const Character *character) {
    lowering->attribute_facts[character->decl.id] =
        NEW_ARRAY(lowering->arena, AttributeFacts, character->attributes.count);
    EACH (Attribute, attribute, character->attributes) {
        if (attribute->character != character) continue;
        PUSH(lowering->arena, attribute_facts(lowering, attribute)->views, attribute);
        expr_walk(attribute->value, note_expr, lowering);
        walk_bounds(lowering, attribute, note_fault, lowering);
    }
    EACH (Cooldown, cooldown, character->cooldowns) expr_walk(cooldown->time, note_expr, lowering);
}

/* ---- What watches and bounds depend on ---- */

static void stir_by(const Expr *expr, void *user);

static void stir_attribute(Lowering *lowering, const Attribute *attribute) {
    AttributeFacts *facts = attribute_facts(lowering, attribute);
    if (facts->stirs) return;
    facts->stirs = true;
    for (uint32_t i = 0; i < facts->modified_in.count; i++)
        lowering->state_facts[facts->modified_in.items[i].first].stirs = true;
    EACH (const Modifier, modifier, facts->modifiers) walk_modifier(lowering, modifier, stir_by);
}

static void stir_variable(Lowering *lowering, const Variable *variable) {
    facts_of(lowering, variable->state)->stirring_variables |= UINT32_C(1) << variable->decl.id;
}

static void stir_list(Lowering *lowering, const List *list) {
    if (list->attribute) stir_attribute(lowering, list->attribute);
    if (list->variable) stir_variable(lowering, list->variable);
}

/* Marks the states by whose coming or going a frame starts or stops matching. */
static void mark_edges(Lowering *lowering, const Match *match, bool stirs) {
    for (uint32_t i = 0; i < match->ranges.count; i++) {
        for (uint32_t id = match->ranges.items[i].first; id <= match->ranges.items[i].last; id++) {
            const State *state = model_state(lowering->model, id);
            if (!state->parent || !match_contains(match, state->parent->decl.id))
                *(stirs ? &facts_of(lowering, state)->stirs : &facts_of(lowering, state)->suspensible) = true;
            EACH (State, child, state->children)
                if (!match_contains(match, child->decl.id))
                    *(stirs ? &facts_of(lowering, child)->stirs : &facts_of(lowering, child)->suspensible) = true;
        }
    }
}

static void stir_by(const Expr *expr, void *user) {
    Lowering *lowering = user;
    switch (expr->kind) {
    case EXPR_ATTRIBUTE:
    case EXPR_BASE: stir_attribute(lowering, expr->attribute); break;
    case EXPR_VARIABLE: stir_variable(lowering, expr->variable); break;
    case EXPR_ITEM:
    case EXPR_CONTAINS: stir_list(lowering, expr->list); break;
    case EXPR_COUNT:
    case EXPR_FIRST: stir_list(lowering, &expr->selection->list); break;
    case EXPR_DEPTH: lowering->all_stir = true; break;
    case EXPR_FRAMES:
        lowering->all_stir |= expr->frames.query == FRAMES_TOP;
        lowering->match_stirs[expr->frames.match->id] = true;
        break;
    default: break;
    }
}

static void stir_by_watch(Lowering *lowering, const Transition *watch) {
    facts_of(lowering, watch->holder)->stirs = true;
    expr_walk_deep(lowering->arena, watch->when, stir_by, lowering);
    EACH (Cost, cost, watch->costs) {
        stir_attribute(lowering, cost->attribute);
        expr_walk_deep(lowering->arena, cost->amount, stir_by, lowering);
    }
    /* Then it also depends on `immune`. */
    lowering->all_stir |= watch->push && (watch->costs.count || watch->uses.count);
}

static void find_stirring(Lowering *lowering) {
    const Model *model = lowering->model;
    bool *suspends = NEW_ARRAY(lowering->arena, bool, model->matches.count);
    lowering->match_stirs = NEW_ARRAY(lowering->arena, bool, model->matches.count);
    EACH (Character, character, model->characters)
        EACH (Attribute, attribute, character->attributes)
            if (attribute->character == character) walk_bounds(lowering, attribute, stir_by, lowering);
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        const State *state = model_state(model, id);
        if (state->suspends) suspends[state->suspends->id] = true;
        EACH (Transition, transition, state->transitions)
            if (transition->trigger == TRIGGER_WATCH) stir_by_watch(lowering, transition);
    }
    EACH (Match, match, model->matches) {
        if (lowering->match_stirs[match->id]) mark_edges(lowering, match, true);
        if (suspends[match->id]) mark_edges(lowering, match, false);
    }
    EACH (State, state, model->states)
        facts_of(lowering, state)->stirs |= lowering->all_stir && (!state->parent || state->immune);
}

bool variable_stirs(const Lowering *lowering, const Variable *variable) {
    return facts_of(lowering, variable->state)->stirring_variables >> variable->decl.id & 1;
}

typedef struct Steadiness {
    Lowering *lowering;
    bool steady;
} Steadiness;

static void note_unsteady(const Expr *expr, void *user) {
    Steadiness *found = user;
    if (expr->kind == EXPR_ITEM || expr->kind == EXPR_CONTAINS || expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST)
        found->steady = false;
    if (expr->kind != EXPR_ATTRIBUTE && expr->kind != EXPR_BASE) return;
    const AttributeFacts *facts = attribute_facts(found->lowering, expr->attribute);
    found->steady &= !facts->written && !facts->modifiers.count && is_steady(found->lowering, expr->attribute);
}

bool is_steady(Lowering *lowering, const Attribute *attribute) {
    AttributeFacts *facts = attribute_facts(lowering, attribute);
    if (facts->steadiness == STEADINESS_UNKNOWN) {
        Steadiness found = {lowering, true};
        facts->steadiness = UNSTEADY;
        EACH (const Attribute, view, facts->views) walk_bounds(lowering, view, note_unsteady, &found);
        if (found.steady) facts->steadiness = STEADY;
    }
    return facts->steadiness == STEADY;
}

void survey(Lowering *lowering) {
    const Model *model = lowering->model;
    pda_shape *shape = &lowering->tables->shape;
    number_inputs(lowering);
    find_involved_inputs(lowering);
    EACH (Character, character, model->characters) note_character(lowering, character);
    EACH (Function, function, model->functions) expr_walk(function->body, note_expr, lowering);
    EACH (Selector, selector, model->selectors) {
        const Expr *parts[] = {selector->around, selector->within, selector->where, selector->order};
        for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], note_expr, lowering);
        shape->viewed = true;
    }
    for (uint32_t id = 1; id < model_state_end(model); id++) note_state(lowering, model_state(model, id));
    EACH (Input, input, model->inputs) raise_to(&shape->message_words, input->parameters.count);
    EACH (Character, character, model->characters) raise_to(&shape->event_words, character->position.count);
    EACH (GameAction, action, model->game_actions) {
        raise_to(&shape->event_words, action->parameters.count);
        /* Even one that nothing begins may be running in a save. */
        if (action->async) shape->begins_word = 1;
        shape->pends |= action->async;
    }
    raise_to(&shape->message_words, 1);
    shape->view_columns = shape->viewed ? POSITION_COLUMNS : 0;
    find_stirring(lowering);
}
