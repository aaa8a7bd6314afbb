/* One state's code and its row. Parents come first, since a row covers the whole path. */
#include "lower/lowering.h"

/* ---- Code ---- */

static uint32_t add_edge_word(Lowering *lowering, const Transition *transition, const Expr *edge, const char *name,
                              uint32_t place) {
    if (!edge || is_constant(edge) || transition->time) return 0;
    return 1 + add_word(lowering, transition->holder, arena_format(lowering->arena, "#%s %u", name, place),
                        PDA_FIELD_VALUE, (Type){0});
}

static void add_own_words(Lowering *lowering, const State *state) {
    StateFacts *facts = facts_of(lowering, state);
    uint32_t watches = 0, windows = 0;
    if (state->parent) facts->words = facts_of(lowering, state->parent)->words;
    for (uint32_t i = 0; i < facts->first_timer + facts->timer_count; i++)
        PUSH(lowering->arena, facts->timers,
             state->parent && i < facts->first_timer ? facts_of(lowering, state->parent)->timers.items[i]
                                                     : (pda_timer){0});
    if (facts->aged) facts->entered_word = add_word(lowering, state, "#entered", PDA_FIELD_ENTERED, (Type){0});
    EACH (Transition, transition, state->transitions) {
        TransitionFacts *words = &lowering->transition_facts[transition->id];
        windows += transition->from || transition->until;
        words->from = add_edge_word(lowering, transition, transition->from, "from", windows);
        words->until = add_edge_word(lowering, transition, transition->until, "until", windows);
        if (needs_latch(transition))
            words->latch = 1 + add_word(lowering, state, arena_format(lowering->arena, "#watch %u", ++watches),
                                        PDA_FIELD_VALUE, (Type){.kind = TYPE_BOOL});
    }
}

static void start_transition(const Builder *builder, const Transition *transition) {
    const TransitionFacts *words = &builder->lowering->transition_facts[transition->id];
    if (transition->time) return;
    if (words->from)
        add_assign(builder, frame_word(builder, words->from - 1, "from"), lower_ticks(builder, transition->from));
    if (words->until)
        add_assign(builder, frame_word(builder, words->until - 1, "until"), lower_ticks(builder, transition->until));
    if (words->latch) add_assign(builder, frame_word(builder, words->latch - 1, "fired"), ir_bool(builder, false));
}

/* NULL if it has no times. */
static IrFunction *write_rearm(Lowering *lowering, const State *state) {
    if (!facts_of(lowering, state)->keeps_words) return NULL;
    Builder builder =
        builder_of(lowering, new_function(lowering, state->decl.span, "%s times", state->full_name), state);
    EACH (Transition, transition, state->transitions) start_transition(&builder, transition);
    arm_timers(&builder);
    return builder.function->body.count ? builder.function : NULL;
}

static void write_entry(Lowering *lowering, const State *state, const IrFunction *rearm, const IrFunction *script) {
    const StateFacts *facts = facts_of(lowering, state);
    if (!facts->entry) return;
    Builder builder = builder_of(lowering, facts->entry, state);
    builder.holds_async = true;
    if (facts->aged) add_assign(&builder, frame_word(&builder, facts->entered_word, "entered"), RUN0(&builder, clock));
    if (state->cancels) {
        Ir *set = ir_set(&builder, state->cancels);
        DO(&builder, cancel, set, ir_site(&builder, state->decl.span));
    }
    EACH (Actions, actions, state->enter) lower_actions(&builder, actions);
    if (rearm) add_do(&builder, ir_call(&builder, rearm, NO_IRS));
    if (script) add_do(&builder, ir_call(&builder, script, NO_IRS));
}

static IrFunction *write_exit(Lowering *lowering, const State *state) {
    if (!state->exit.count) return NULL;
    Builder builder =
        builder_of(lowering, new_function(lowering, state->decl.span, "%s exit", state->full_name), state);
    EACH (Actions, actions, state->exit) lower_actions(&builder, actions);
    return builder.function;
}

static IrFunction *write_restart(Lowering *lowering, const State *state) {
    IrFunction *outer = state->parent ? facts_of(lowering, state->parent)->restart : NULL;
    if (!state->top->restart_timers || !facts_of(lowering, state)->timer_count) return outer;
    Builder builder =
        builder_of(lowering, new_function(lowering, state->decl.span, "%s restart", state->full_name), state);
    if (outer) add_do(&builder, ir_call(&builder, outer, NO_IRS));
    arm_timers(&builder);
    return builder.function;
}

/* ---- The row ---- */

/* 1 upward, in the order that they are met. */
static uint32_t number_of(Lowering *lowering, Map *names, const char *name) {
    if (!name) return 0;
    uint32_t *number = map_get(names, name), next = names->entries.count + 1;
    if (!number) map_put(lowering->arena, names, name, number = arena_copy(lowering->arena, &next, sizeof next));
    return *number;
}

static pda_rows add_modifiers(Lowering *lowering, const State *state, pda_rows inherited) {
    if (!state->modifiers.count) return inherited;
    pda_rows rows = {lowering->modifiers.count, inherited.count + state->modifiers.count};
    for (uint32_t i = 0; i < inherited.count; i++) {
        pda_modifier copy = lowering->modifiers.items[inherited.first + i];
        PUSH(lowering->arena, lowering->modifiers, copy);
    }
    EACH (Modifier, modifier, state->modifiers) {
        const Expr *parts[] = {modifier->add, modifier->percent, modifier->multiply, modifier->override};
        pda_modifier row = {.attribute = modifier->attribute->decl.id,
                            .group = number_of(lowering, &lowering->groups, modifier->group)};
        pda_operand *operands[] = {&row.add, &row.percent, &row.multiply, &row.override};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            *operands[i] = lower_operand(lowering, parts[i], state, state->full_name, modifier->attribute->decl.name);
            row.parts |= (uint32_t)(parts[i] != NULL) << i;
        }
        PUSH(lowering->arena, lowering->modifiers, row);
    }
    return rows;
}

static uint32_t join_sets(Lowering *lowering, uint32_t inherited, const Match *own) {
    if (!inherited || !own) return own ? set_of(lowering, own) : inherited;
    IdRanges both = {0};
    pda_rows rows = lowering->sets.items[inherited].ranges;
    for (uint32_t i = rows.first; i < rows.first + rows.count; i++)
        PUSH(lowering->arena, both, (IdRange){lowering->ranges.items[i].first, lowering->ranges.items[i].last});
    for (uint32_t i = 0; i < own->ranges.count; i++) PUSH(lowering->arena, both, own->ranges.items[i]);
    ranges_normalise(&both);
    return add_set(
        lowering, both,
        arena_format(lowering->arena, "%s, and %s", lowering->program->set_names.items[inherited], own->text));
}

static bool holds_all_states(const Lowering *lowering, const Match *match) {
    return match && match->ranges.count == 1 && match->ranges.items[0].first == 1 &&
           match->ranges.items[0].last == lowering->model->states.count;
}

static void describe_path(Lowering *lowering, const State *state, pda_state *row) {
    const StateFacts *facts = facts_of(lowering, state);
    pda_state parent = lowering->states.items[state->parent ? state->parent->decl.id : 0];
    row->traits = facts->traits;
    row->priority = state->top->priority;
    row->flags = (parent.flags & (PDA_STATE_STIRS | PDA_STATE_SUSPENDS_ALL | PDA_STATE_EXITS)) |
                 (row->exit ? PDA_STATE_EXITS : 0) |
                 (state->top->max_stacks > 1 && state->top->decay_one ? PDA_STATE_DECAYS : 0) |
                 (facts->stirs ? PDA_STATE_STIRS : 0) | (facts->anchors ? PDA_STATE_ANCHORS : 0) |
                 (holds_all_states(lowering, state->suspends) ? PDA_STATE_SUSPENDS_ALL : 0);
    row->timers = facts->timer_count ? (pda_rows){lowering->timers.count, facts->timers.count} : parent.timers;
    for (uint32_t i = 0; facts->timer_count && i < facts->timers.count; i++)
        PUSH(lowering->arena, lowering->timers, facts->timers.items[i]);
    row->blocks = join_sets(lowering, parent.blocks, state->blocks);
    row->immune = join_sets(lowering, parent.immune, state->immune);
    row->suspends = join_sets(lowering, parent.suspends, state->suspends);
    row->modifiers = add_modifiers(lowering, state, parent.modifiers);
    if (facts->fields.count) row->fields = (pda_rows){lowering->fields.count, facts->fields.count};
    for (uint32_t i = 0; i < facts->fields.count; i++) PUSH(lowering->arena, lowering->fields, facts->fields.items[i]);
}

static void describe_frame(Lowering *lowering, const State *top, pda_state *row) {
    const StateFacts *facts = facts_of(lowering, top);
    const Character *bearer = top->character;
    IrFunction *bind = lower_bind(lowering, top);
    row->flags |= (facts->has_data ? PDA_STATE_HAS_DATA : 0) | (top->duration ? PDA_STATE_TIMED : 0) |
                  (top->per_source ? PDA_STATE_PER_SOURCE : 0) | (facts->span_word ? PDA_STATE_SPANNED : 0) |
                  (facts->watched ? PDA_STATE_WATCHED : 0) | (top->can_be_base ? PDA_STATE_CAN_BE_BASE : 0);
    row->opening = opening_state(lowering, top)->decl.id;
    row->bearers = bearer ? (pda_id_range){bearer->decl.id, character_last_heir(bearer)}
                          : (pda_id_range){0, lowering->model->characters.count};
    row->prepare = code_of(lowering, lower_prepare(lowering, top));
    row->duration = top->duration && is_constant(top->duration) ? top->duration->value : 0;
    row->bind = top->stacking >= STACKING_REFRESH ? code_of(lowering, bind) : 0;
    row->start = code_of(lowering, lower_start(lowering, top, bind));
    row->family = family_of(lowering, top)->family;
    row->stacking = top->stacking;
    row->max_stacks = top->max_stacks;
    row->channel = number_of(lowering, &lowering->channels, top->channel);
    row->stacks_word = facts->stacks_word;
    row->span_word = facts->span_word ? facts->span_word - 1 : 0;
}

void lower_state(Lowering *lowering, const State *state) {
    StateFacts *facts = facts_of(lowering, state);
    add_own_words(lowering, state);
    const IrFunction *script = state->run ? lower_script(lowering, state) : NULL;
    lower_timers(lowering, state);
    IrFunction *rearm = write_rearm(lowering, state);
    write_entry(lowering, state, rearm, script);
    facts->restart = write_restart(lowering, state);
    facts->offers =
        lower_offers(lowering, state, state->parent ? facts_of(lowering, state->parent)->offers : (Offers){0}, NULL);

    pda_state row = {.parent = state->parent ? state->parent->decl.id : 0,
                     .top = state->top->decl.id,
                     .last = state->last_id,
                     .level = state->level};
    row.leaf = initial_leaf(state)->decl.id;
    row.rearm = code_of(lowering, rearm);
    row.done = code_of(lowering, facts->done);
    row.site = site_of(lowering, state->decl.span);
    row.exit = code_of(lowering, write_exit(lowering, state));
    if (!state->children.count) {
        row.row = add_row(lowering, facts->offers);
        row.restart = code_of(lowering, facts->restart);
    }
    describe_path(lowering, state, &row);
    if (!state->parent || is_floor(lowering, state)) describe_frame(lowering, state, &row);
    PUSH(lowering->arena, lowering->states, row);
}
