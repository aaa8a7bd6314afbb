/* Where things lie. An attribute has the same word in every heir. A frame holds its timers, then its variables, then
 * the words of each active state; states that are never active together share words. */
#include "lower/lowering.h"

/* How much of a small record pushed frames may take. More would push its neighbours out of the cache. */
enum { INLINE_BYTES = 192, MOST_INLINE_CELLS = 4 };

static void claim_special(uint32_t *word, uint32_t *count) {
    if (*word) *word = ++*count;
}

static void lay_out_attributes(Lowering *lowering) {
    const Model *model = lowering->model;
    pda_shape *shape = &lowering->tables->shape;
    uint32_t *ends = NEW_ARRAY(lowering->arena, uint32_t, model->characters.count), special = 0;
    claim_special(&shape->owner_word, &special);
    claim_special(&shape->draws_word, &special);
    claim_special(&shape->begins_word, &special);
    EACH (Character, character, model->characters) {
        uint32_t *end = &ends[character->decl.id];
        uint32_t *cooldowns = lowering->cooldown_words[character->decl.id] =
            NEW_ARRAY(lowering->arena, uint32_t, character->cooldowns.count);
        *end = character->parent ? ends[character->parent->decl.id] : special;
        EACH (Attribute, attribute, character->attributes) {
            if (attribute->origin->character != character) continue;
            /* Words count downward in memory, so a list's count takes its last, and its items then lie in order. */
            *end += 1 + attribute->size;
            attribute_facts(lowering, attribute)->word = *end - 1;
        }
        EACH (Cooldown, cooldown, character->cooldowns)
            cooldowns[cooldown->decl.id] =
                !character->parent || cooldown->origin->character == character
                    ? (*end)++
                    : lowering->cooldown_words[character->parent->decl.id][cooldown->decl.id];
        raise_to(&shape->attribute_words, *end);
        raise_to(&shape->max_stack, character->stack);
        raise_to(&shape->max_pending, character->pending);
    }
}

static void count_timers(Lowering *lowering, const State *state) {
    StateFacts *facts = facts_of(lowering, state);
    if (state->parent)
        facts->first_timer =
            facts_of(lowering, state->parent)->first_timer + facts_of(lowering, state->parent)->timer_count;
    EACH (Transition, transition, state->transitions) facts->timer_count += transition->time != NULL;
    EACH (Transition, transition, state->transitions)
        if (transition->to && transition->to->top != state->top && transition->to->top->duration)
            facts_of(lowering, transition->to->top)->retimed = true;
    if (state->run) facts->timer_count += count_threads(state->run);
    raise_to(&facts_of(lowering, state->top)->words, facts->first_timer + facts->timer_count);
    facts_of(lowering, state->top)->has_data |= facts->keeps_words;
}

uint32_t add_word(Lowering *lowering, const State *state, const char *name, enum pda_field_kind kind, Type type) {
    StateFacts *facts = facts_of(lowering, state);
    PUSH(lowering->arena, facts->fields, (pda_field){name, kind, facts->words, 0, type_of(type)});
    return facts->words++;
}

void name_timer(Lowering *lowering, const State *state, uint32_t timer, const char *name, pda_timer row) {
    StateFacts *facts = facts_of(lowering, state);
    PUSH(lowering->arena, facts->fields, (pda_field){name, PDA_FIELD_TIMER, timer, 0, PDA_TYPE_NONE});
    row.level = state->level;
    facts->timers.items[timer] = row;
}

uint32_t variable_word(const Lowering *lowering, const Variable *variable) {
    return facts_of(lowering, variable->state)->fields.items[variable->decl.id].word;
}

static void lay_out_variables(Lowering *lowering, const State *top) {
    StateFacts *facts = facts_of(lowering, top);
    EACH (Variable, variable, top->variables) {
        add_word(lowering, top, variable->decl.name, PDA_FIELD_VALUE, variable->type);
        facts->fields.items[variable->decl.id].size = variable->size;
        facts->words += variable->size;
    }
    if (top->max_stacks > 1)
        facts->stacks_word = 1 + add_word(lowering, top, "#stacks", PDA_FIELD_VALUE, (Type){.kind = TYPE_NUMBER});
    if (top->max_stacks > 1 && top->decay_one)
        facts->span_word = 1 + add_word(lowering, top, "#span", PDA_FIELD_VALUE, (Type){.kind = TYPE_TIME});
    else if (facts->retimed || top->stacking >= STACKING_REFRESH)
        facts->span_word = 1 + add_word(lowering, top, "#span", PDA_FIELD_SHOWN, (Type){.kind = TYPE_TIME});
    facts->has_data |= facts->words || top->duration || top->stacking >= STACKING_REFRESH;
    facts->family = top->decl.id;
}

StateFacts *family_of(const Lowering *lowering, const State *state) {
    StateFacts *all = lowering->state_facts, *facts = facts_of(lowering, state->top);
    while (&all[facts->family] != facts) facts = &all[facts->family = all[facts->family].family];
    return facts;
}

/* A frame keeps its cell, or its lack of one, when it switches. So all that `to` joins must agree. */
static void join_families(Lowering *lowering) {
    EACH (State, state, lowering->model->states) {
        EACH (Transition, transition, state->transitions) {
            if (!transition->to) continue;
            StateFacts *from = family_of(lowering, state), *to = family_of(lowering, transition->to);
            to->has_data |= from->has_data;
            from->family = to->family;
        }
    }
    EACH (State, state, lowering->model->states)
        if (!state->parent) facts_of(lowering, state)->has_data = family_of(lowering, state)->has_data;
}

void lay_out(Lowering *lowering) {
    const Model *model = lowering->model;
    lay_out_attributes(lowering);
    for (uint32_t id = 1; id < model_state_end(model); id++) count_timers(lowering, model_state(model, id));
    for (uint32_t id = 1; id < model_state_end(model); id++)
        if (!model_state(model, id)->parent) lay_out_variables(lowering, model_state(model, id));
    join_families(lowering);
}

static void lower_to(uint32_t *least, uint32_t value) {
    if (value < *least) *least = value;
}

static void need_layer(Lowering *lowering, Ids *layers, uint32_t layer, const State *state) {
    const StateFacts *family = family_of(lowering, state);
    if (layer == layers->count) PUSH(lowering->arena, *layers, 0);
    if (family->has_timers) lower_to(&lowering->tables->shape.first_clocked, layer);
    if (family->has_data) raise_to(&layers->items[layer], 1 + family->frame_words);
}

void finish_layout(Lowering *lowering) {
    const Model *model = lowering->model;
    pda_shape *shape = &lowering->tables->shape;
    uint32_t most_waiting = 0;
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        const State *state = model_state(model, id);
        const StateFacts *facts = facts_of(lowering, state);
        raise_to(&family_of(lowering, state)->frame_words, facts->words);
        family_of(lowering, state)->has_timers |= facts->timer_count > 0;
        if (is_floor(lowering, state)) continue;
        raise_to(&shape->cell_words, facts->words);
        raise_to(&most_waiting, facts->timers.count + state->level + 1);
        lowering->frames_carry_data |= facts->has_data && !state->can_be_base;
    }
    Ids layers = {0};
    shape->first_clocked = UINT8_MAX;
    EACH (Character, character, model->characters) {
        lower_to(&shape->first_clocked, character->bases.count + 1);
        need_layer(lowering, &layers, 0, character->floor);
        for (uint32_t i = 0; i < character->bases.count; i++)
            need_layer(lowering, &layers, i + 1, character->bases.items[i]);
    }
    shape->layers = add_ids(lowering, layers);
    int64_t budget = pda_max(INLINE_BYTES, (int64_t)sizeof(pda_value) * shape->attribute_words * 3 / 2);
    int64_t fitting = budget / (int64_t)(sizeof(pda_frame) + sizeof(pda_value) * shape->cell_words);
    if (lowering->frames_carry_data)
        shape->inline_cells = (uint32_t)pda_min(pda_clamp(fitting, 1, MOST_INLINE_CELLS), shape->max_stack);
    if (lowering->has_scripts) shape->queue_reserve = shape->max_stack * (most_waiting + 1) + 1;
}
