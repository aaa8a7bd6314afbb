/* The order of lowering, and the last touches: dropping functions that nothing uses, and closing the tables. */
#include "lower/lowering.h"

static void open_lowering(Lowering *lowering) {
    const Model *model = lowering->model;
    Arena *arena = lowering->arena;
    lowering->attribute_facts = NEW_ARRAY(arena, AttributeFacts *, model->characters.count);
    lowering->cooldown_words = NEW_ARRAY(arena, uint32_t *, model->characters.count);
    lowering->state_facts = NEW_ARRAY(arena, StateFacts, model_state_end(model));
    lowering->transition_facts = NEW_ARRAY(arena, TransitionFacts, model->transition_count);
    lowering->match_sets = NEW_ARRAY(arena, uint32_t, model->matches.count);
    lowering->glimpsed = NEW_ARRAY(arena, bool, model->matches.count);
    lowering->columns = NEW_ARRAY(arena, uint32_t, model->attribute_keys.count);
    lowering->local_places = NEW_ARRAY(arena, Ir *, model->local_count);
    lowering->user_functions = NEW_ARRAY(arena, IrFunction *, model->functions.count);
    lowering->selector_codes = NEW_ARRAY(arena, SelectorCode, model->selectors.count);
    PUSH(arena, lowering->states, (pda_state){0});
    PUSH(arena, lowering->sets, (pda_id_set){0});
    PUSH(arena, lowering->program->set_names, "nothing");
    PUSH(arena, lowering->sites, (pda_site){0});
    PUSH(arena, lowering->ranges, (pda_id_range){0});
}

/* Before any code is written, since a switch calls the entry of states that come later. */
static void declare_entries(Lowering *lowering) {
    for (uint32_t id = 1; id < model_state_end(lowering->model); id++) {
        const State *state = model_state(lowering->model, id);
        if (state->enter.count || state->cancels || facts_of(lowering, state)->keeps_words)
            facts_of(lowering, state)->entry = new_function(lowering, state->decl.span, "%s enter", state->full_name);
    }
}

typedef struct Reach {
    Arena *arena;
    bool *reached;
    VEC(const IrFunction *) waiting;
} Reach;

static void reach(Reach *all, const IrFunction *function) {
    if (!all->reached[function->id]) PUSH(all->arena, all->waiting, function);
    all->reached[function->id] = true;
}

static void reach_callee(const Ir *ir, void *user) {
    if (ir->kind == IR_CALL) reach(user, ir->function);
}

static void keep_used_functions(Lowering *lowering) {
    Reach all = {.arena = lowering->arena, .reached = NEW_ARRAY(lowering->arena, bool, lowering->functions.count)};
    uint32_t levels = 0;
    EACH (IrFunction, function, lowering->functions)
        if (function->code) reach(&all, function);
    while (all.waiting.count) ir_walk(all.waiting.items[--all.waiting.count]->body, reach_callee, &all);
    EACH (IrFunction, function, lowering->functions) {
        if (!all.reached[function->id]) continue;
        function->id = lowering->program->functions.count;
        PUSH(lowering->arena, lowering->program->functions, function);
        raise_to(&levels, function->member_levels);
    }
    lowering->tables->shape.member_levels = levels + lowering->operand_levels;
}

static void flag_glimpsed(Lowering *lowering) {
    EACH (Match, match, lowering->model->matches)
        for (uint32_t i = 0; lowering->glimpsed[match->id] && i < match->ranges.count; i++)
            for (uint32_t id = match->ranges.items[i].first; id <= match->ranges.items[i].last; id++)
                lowering->states.items[id].flags |= PDA_STATE_GLIMPSED;
}

static void close_tables(Lowering *lowering) {
    pda_tables *tables = lowering->tables;
    while (lowering->cells.count < lowering->input_count) PUSH(lowering->arena, lowering->cells, (pda_cell){0});
    tables->format = PDA_FORMAT;
    tables->tick_rate = lowering->model->tick_rate;
    tables->fingerprint = lowering->model->fingerprint;
    tables->functions_count = lowering->code_count + 1;
/* Not even an empty array is NULL, to which C may not add its first row's 0. */
#define CLOSE(type, name)                                                                    \
    tables->name = lowering->name.items ? lowering->name.items : NEW(lowering->arena, type); \
    tables->name##_count = lowering->name.count;
    PDA_ARRAYS(CLOSE)
#undef CLOSE
}

Program *lower(const Model *model) {
    Program *program = NEW(model->arena, Program);
    program->model = model;
    Lowering *lowering = NEW(model->arena, Lowering);
    *lowering = (Lowering){.model = model, .arena = model->arena, .program = program, .tables = &program->tables};
    open_lowering(lowering);
    survey(lowering);
    assign_traits(lowering);
    lay_out(lowering);
    add_decls(lowering);
    declare_entries(lowering);
    for (uint32_t id = 1; id < model_state_end(model); id++) lower_state(lowering, model_state(model, id));
    add_characters(lowering);
    add_inputs(lowering);
    add_words_and_literals(lowering);
    finish_layout(lowering);
    flag_glimpsed(lowering);
    keep_used_functions(lowering);
    close_tables(lowering);
    return program;
}
