/* Checks that states form trees, and that every frame which the runtime itself puts in a state has room for it. */
#include "verifier.h"

static bool is_floor(const pda_tables *tables, pda_id id) {
    return id >= tables->kinds[PDA_KIND_STATE].count;
}

static uint32_t variables_of(const pda_tables *tables, pda_id id) {
    return pda_decl_of(tables, PDA_KIND_STATE, id)->members.count;
}

static uint32_t room_needed(const pda_verifier *verifier, const pda_state *state) {
    const pda_tables *tables = verifier->tables;
    const pda_state *top = &tables->states[state->top];
    int64_t words = pda_max(state->timers.count, top->stacks_word);
    if (top->flags & (PDA_STATE_DECAYS | PDA_STATE_SPANNED)) words = pda_max(words, top->span_word + INT64_C(1));
    for (uint32_t i = 0; i < state->fields.count; i++) {
        const pda_field *field = &tables->fields[state->fields.first + i];
        words = pda_max(words, field->word + field->size + 1);
    }
    return (uint32_t)pda_max(words ? words + 1 : 0, verifier->guards->state_rooms[state->parent]);
}

/* Fields do not share words, so a list of their values is no longer than the frame. */
static bool fields_fit(const pda_verifier *verifier, pda_id leaf) {
    const pda_tables *tables = verifier->tables;
    uint64_t words = 0;
    for (pda_id id = leaf; id; id = tables->states[id].parent)
        for (uint32_t i = 0; i < tables->states[id].fields.count; i++)
            words += 1 + tables->fields[tables->states[id].fields.first + i].size;
    return !words || words < verifier->guards->state_rooms[leaf];
}

/* State 0 is what a frame is in while it is in no state. */
static bool none_is_empty(const pda_verifier *verifier) {
    const pda_state *none = verifier->tables->states;
    return !(none->top | none->leaf | none->opening | none->last | none->level | none->done | none->channel |
             none->stacking) &&
           !room_needed(verifier, none) && !variables_of(verifier->tables, PDA_NONE);
}

static bool floor_is_sound(const pda_tables *tables, const pda_state *floor) {
    return (!floor->parent || is_floor(tables, floor->parent)) && is_floor(tables, floor->leaf) && !floor->done;
}

static bool has_its_place_in_a_tree(const pda_tables *tables, pda_id id) {
    const pda_state *state = &tables->states[id], *parent = &tables->states[state->parent];
    const pda_state *top = &tables->states[state->top];
    return state->top == (state->parent ? parent->top : id) && id <= top->last && !is_floor(tables, top->last) &&
           state->level == (state->parent ? parent->level + 1 : 0) && !is_floor(tables, state->leaf) &&
           tables->states[state->leaf].top == state->top &&
           (!state->done || state->timers.count > parent->timers.count);
}

/* A push finds the frame that it renews by its range of ids. */
static bool can_be_pushed(const pda_tables *tables, pda_id id) {
    const pda_state *state = &tables->states[id];
    for (pda_id inner = id; inner <= state->last; inner++)
        if (tables->states[inner].top != id) return false;
    bool renews = state->stacking > PDA_REPLACE;
    return tables->states[state->opening].top == id && !is_floor(tables, state->opening) &&
           (!renews || (state->flags & PDA_STATE_HAS_DATA && (state->max_stacks <= 1 || state->stacks_word))) &&
           (!state->channel || (tables->shape.pends && variables_of(tables, id) < tables->shape.message_words));
}

static bool own_state_is_sound(const pda_verifier *verifier, pda_id id) {
    const pda_tables *tables = verifier->tables;
    const pda_state *top = &tables->states[tables->states[id].top];
    uint32_t *room = &verifier->guards->state_rooms[id], *family_room = &verifier->family_rooms[top->family];
    if (top->stacking > PDA_REPLACE && !*room) *room = 1;
    if (top->flags & PDA_STATE_CAN_BE_BASE && *room > *family_room) *family_room = *room;
    return has_its_place_in_a_tree(tables, id) && (tables->states[id].parent || can_be_pushed(tables, id)) &&
           *room <= (top->flags & PDA_STATE_HAS_DATA ? tables->shape.cell_words + 1 : 0);
}

static bool layers_fit(const pda_verifier *verifier, const pda_character *character) {
    const pda_tables *tables = verifier->tables;
    const uint32_t *rooms = &tables->ids[tables->shape.layers.first];
    if (!is_floor(tables, character->floor) || tables->states[character->floor].leaf != character->floor ||
        tables->states[character->floor].opening != character->floor)
        return false;
    for (uint32_t i = 0; i < character->bases.count; i++) {
        const pda_state *base = &tables->states[tables->ids[character->bases.first + i]];
        if (base->parent || !(base->flags & PDA_STATE_CAN_BE_BASE) ||
            verifier->family_rooms[base->family] > rooms[1 + i])
            return false;
    }
    return verifier->guards->state_rooms[character->floor] <= rooms[0];
}

bool pda_verify_states(const pda_verifier *verifier) {
    const pda_tables *tables = verifier->tables;
    if (!none_is_empty(verifier)) return false;
    for (pda_id id = 1; id < tables->states_count; id++) {
        verifier->guards->state_rooms[id] = room_needed(verifier, &tables->states[id]);
        if (is_floor(tables, id) ? !floor_is_sound(tables, &tables->states[id]) : !own_state_is_sound(verifier, id))
            return false;
        if (!fields_fit(verifier, id)) return false;
    }
    for (pda_id id = 0; id < tables->characters_count; id++)
        if (!layers_fit(verifier, &tables->characters[id])) return false;
    return true;
}
