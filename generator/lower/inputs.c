/* The rows of inputs, and of the patterns that hear them. */
#include <stdlib.h>

#include "lower/lowering.h"

typedef VEC(pda_hearing) Hearings;

static void note_blockers(Lowering *lowering, bool *inexact) {
    EACH (Match, match, lowering->model->matches) {
        const Trait *trait = lowering->blocker_traits[match->id];
        for (uint32_t i = 0; trait && i < match->ranges.count; i++) {
            for (uint32_t id = match->ranges.items[i].first; id <= match->ranges.items[i].last; id++) {
                lowering->inputs.items[id].blockers |= trait->bit;
                inexact[id] |= !trait->exact;
            }
        }
    }
}

static void note_floors(Lowering *lowering) {
    EACH (Character, character, lowering->model->characters) {
        EACH (Transition, transition, character->floor->transitions) {
            Ids inputs = inputs_of(lowering, transition);
            for (uint32_t i = 0; i < inputs.count; i++)
                lowering->inputs.items[inputs.items[i]].flags |=
                    transition->raised ? PDA_INPUT_RAISED : PDA_INPUT_ON_FLOOR;
        }
    }
}

static void note_takers(Lowering *lowering, uint32_t id, bool exact) {
    pda_input *row = &lowering->inputs.items[id];
    row->takers = lowering->taker_traits[id] ? lowering->taker_traits[id]->bit : 0;
    for (uint32_t i = 0; i < lowering->takers[id].count; i++)
        exact &= !(lowering->state_facts[lowering->takers[id].items[i]].tree_traits & row->blockers);
    if (exact) row->flags |= PDA_INPUT_BLOCK_IS_FINAL;
}

static void describe_input(Lowering *lowering, const Input *input, bool exact) {
    pda_input *row = &lowering->inputs.items[input->decl.id];
    row->parameters = input->parameters.count;
    row->taken = lowering->taken_inputs[input->decl.id];
    row->buffer = input->buffer;
    row->priority = input->priority;
    if (input->forced) row->flags |= PDA_INPUT_FORCED;
    if (lowering->involved[input->decl.id]) row->flags |= PDA_INPUT_INVOLVED;
    EACH (Parameter, parameter, input->parameters)
        if (parameter->type.kind == TYPE_BOOL || parameter->type.kind == TYPE_STATE ||
            parameter->type.kind == TYPE_ENUM)
            row->flags |= PDA_INPUT_CHECKED;
    if (input->buffer) raise_to(&lowering->tables->shape.request_words, 1 + input->parameters.count);
    note_takers(lowering, input->decl.id, exact);
    if (!row->taken) return;
    lowering->inputs.items[row->taken].blockers = row->blockers;
    lowering->inputs.items[row->taken].flags |= row->flags & PDA_INPUT_FORCED;
    note_takers(lowering, row->taken, exact);
}

/* The characters that have a transition for it. The others need not listen. */
static uint32_t listeners(Lowering *lowering, const Input *input) {
    IdRanges characters = {0};
    const Ids *takers = &lowering->takers[input->decl.id];
    for (uint32_t i = 0; i < takers->count; i++) {
        const Character *bearer = model_state(lowering->model, takers->items[i])->character;
        PUSH(lowering->arena, characters,
             bearer ? (IdRange){bearer->decl.id, character_last_heir(bearer)}
                    : (IdRange){0, lowering->model->characters.count});
    }
    ranges_normalise(&characters);
    return add_set(lowering, characters, arena_format(lowering->arena, "those who take %s", input->decl.name));
}

static void add_pattern(Lowering *lowering, const Input *input, Hearings *hearings) {
    const Pattern *pattern = input->pattern;
    pda_pattern row = {input->decl.id,
                       listeners(lowering, input),
                       pattern->heard.count,
                       {lowering->moves.count, pattern->state_count * pattern->heard.count},
                       pattern->has_gap ? pattern->gap : PDA_MAX_TICKS};
    for (uint32_t i = 0; i < row.moves.count; i++) PUSH(lowering->arena, lowering->moves, pattern->next[i]);
    for (uint32_t symbol = 0; symbol < pattern->heard.count; symbol++) {
        const Input *heard = pattern->heard.items[symbol];
        Ids shared = {0};
        EACH (Parameter, parameter, input->parameters)
            PUSH(lowering->arena, shared, (uint32_t)(1 + parameter_index(&heard->parameters, parameter->decl.name)));
        pda_hearing hearing = {lowering->patterns.count, symbol, add_ids(lowering, shared)};
        PUSH(lowering->arena, hearings[heard->decl.id], hearing);
    }
    PUSH(lowering->arena, lowering->patterns, row);
}

static int compare_turns(const void *left, const void *right) {
    const Input *a = *(const Input *const *)left, *b = *(const Input *const *)right;
    if (a->priority != b->priority) return a->priority > b->priority ? -1 : 1;
    return a->decl.id < b->decl.id ? -1 : 1;
}

static void add_patterns(Lowering *lowering) {
    const Model *model = lowering->model;
    Hearings *hearings = NEW_ARRAY(lowering->arena, Hearings, model->inputs.count);
    Inputs patterns = {0};
    EACH (Input, input, model->inputs)
        if (input->pattern) PUSH(lowering->arena, patterns, input);
    if (patterns.count) qsort((void *)patterns.items, patterns.count, sizeof(Input *), compare_turns);
    EACH (Input, input, patterns) add_pattern(lowering, input, hearings);
    for (uint32_t id = 0; id < model->inputs.count; id++) {
        if (hearings[id].count)
            lowering->inputs.items[id].hearings = (pda_rows){lowering->hearings.count, hearings[id].count};
        for (uint32_t i = 0; i < hearings[id].count; i++)
            PUSH(lowering->arena, lowering->hearings, hearings[id].items[i]);
    }
}

void add_inputs(Lowering *lowering) {
    const pda_tables *tables = lowering->tables;
    bool *inexact = NEW_ARRAY(lowering->arena, bool, lowering->input_count);
    while (lowering->inputs.count < lowering->input_count) PUSH(lowering->arena, lowering->inputs, (pda_input){0});
    add_patterns(lowering);
    note_blockers(lowering, inexact);
    note_floors(lowering);
    EACH (Input, input, lowering->model->inputs) describe_input(lowering, input, !inexact[input->decl.id]);
    if (tables->watch_input) note_takers(lowering, tables->watch_input, true);
    if (!tables->incoming_input) return;
    note_takers(lowering, tables->incoming_input, true);
    lowering->inputs.items[tables->incoming_input].flags |= PDA_INPUT_FORCED;
}
