/* The terms on which the runtime calls each code that a row names. Outside them, run->args and run->given point at
 * nothing, a worker may have no queue, and the caller counts on the stack staying as it is. */
#include "verifier.h"

enum { SELECTOR_GIVEN = 1 + 2 * PDA_MOST_VALUES };

static const pda_terms UNCALLED = {UINT8_MAX, UINT8_MAX, PDA_MAY_MOVE, PDA_ARGUMENTS_ENOUGH};

static void narrow(pda_terms *least, pda_terms terms) {
    bool agree = least->source == terms.source || least->source == UNCALLED.source;
    *least =
        (pda_terms){(uint8_t)pda_min(least->arguments, terms.arguments), (uint8_t)pda_min(least->given, terms.given),
                    (uint8_t)pda_min(least->power, terms.power), agree ? terms.source : PDA_ARGUMENTS_NONE};
}

void pda_provide(const pda_verifier *verifier, pda_code code, pda_power power, uint32_t given) {
    narrow(&verifier->provided[code], (pda_terms){0, (uint8_t)given, (uint8_t)power, PDA_ARGUMENTS_NONE});
}

static void note_state(const pda_verifier *verifier, pda_id id) {
    const pda_tables *tables = verifier->tables;
    const pda_state *state = &tables->states[id];
    bool is_floor = id >= tables->kinds[PDA_KIND_STATE].count;
    uint32_t given = 1 + (is_floor ? 0 : pda_decl_of(tables, PDA_KIND_STATE, id)->members.count);
    pda_provide(verifier, state->prepare, PDA_MAY_READ, given);
    pda_provide(verifier, state->bind, PDA_MAY_ACT, given);
    pda_provide(verifier, state->start, PDA_MAY_MOVE, given);
    pda_provide(verifier, state->rearm, PDA_MAY_ARM, 0);
    pda_provide(verifier, state->exit, PDA_MAY_ACT, 0);
    pda_provide(verifier, state->restart, PDA_MAY_ACT, 0);
    pda_provide(verifier, state->done, PDA_MAY_MOVE, 0);
}

static void note_fall(const pda_verifier *verifier, pda_id input, pda_arguments source, uint32_t arguments) {
    narrow(&verifier->falls[input], (pda_terms){(uint8_t)arguments, 0, PDA_MAY_MOVE, (uint8_t)source});
}

static void note_cells(const pda_verifier *verifier) {
    const pda_tables *tables = verifier->tables;
    for (pda_id id = 0; id < tables->inputs_count; id++) verifier->falls[id] = UNCALLED;
    for (pda_id id = 0; id < tables->kinds[PDA_KIND_INPUT].count; id++) {
        const pda_input *input = &tables->inputs[id];
        note_fall(verifier, id, PDA_ARGUMENTS_OF_INPUT, input->parameters);
        if (input->taken) note_fall(verifier, input->taken, PDA_ARGUMENTS_OF_INPUT, input->parameters);
    }
    if (tables->watch_input) note_fall(verifier, tables->watch_input, PDA_ARGUMENTS_NONE, 0);
    for (pda_id id = 0; id < tables->states_count; id++)
        if (tables->states[id].flags & PDA_STATE_WATCHED)
            note_fall(verifier, tables->incoming_input, PDA_ARGUMENTS_OF_PUSH, 1);
    for (const pda_cell *cell = tables->cells; cell < tables->cells + tables->cells_count; cell++)
        if (cell->input < tables->inputs_count) narrow(&verifier->provided[cell->code], verifier->falls[cell->input]);
}

static void note_operands(const pda_verifier *verifier) {
    const pda_tables *tables = verifier->tables;
#define NOTE_OPERAND(array, field)                       \
    for (uint32_t i = 0; i < tables->array##_count; i++) \
    pda_provide(verifier, tables->array[i].field.code, PDA_MAY_READ, 0)
    NOTE_OPERAND(attributes, value);
    NOTE_OPERAND(attributes, min);
    NOTE_OPERAND(attributes, max);
    NOTE_OPERAND(cooldowns, time);
    NOTE_OPERAND(modifiers, add);
    NOTE_OPERAND(modifiers, percent);
    NOTE_OPERAND(modifiers, multiply);
    NOTE_OPERAND(modifiers, override);
}

void pda_note_callers(const pda_verifier *verifier) {
    const pda_tables *tables = verifier->tables;
    for (pda_code code = 0; code < tables->functions_count; code++) verifier->provided[code] = UNCALLED;
    pda_provide(verifier, 0, PDA_MAY_READ, 0);
    for (pda_id id = 0; id < tables->states_count; id++) note_state(verifier, id);
    for (uint32_t i = 0; i < tables->timers_count; i++) {
        pda_provide(verifier, tables->timers[i].code, PDA_MAY_MOVE, 0);
        pda_provide(verifier, tables->timers[i].resume, PDA_MAY_MOVE, 0);
    }
    for (uint32_t i = 0; i < tables->selectors_count; i++) {
        pda_provide(verifier, tables->selectors[i].where, PDA_MAY_READ, SELECTOR_GIVEN);
        pda_provide(verifier, tables->selectors[i].order, PDA_MAY_READ, SELECTOR_GIVEN);
    }
    note_cells(verifier);
    note_operands(verifier);
}
