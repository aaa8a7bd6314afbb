/* The usual fall of an input: nothing blocks it, no floor is raised for it and nobody is tracing. It is inline because
 * the loops that deliver inputs spend their time here. */
#ifndef PDA_FALL_H
#define PDA_FALL_H

#include "core.h"

/* The fall in full, from the frame at `place` down. */
bool pda_fall_on(pda_run *run, pda_id input, uint32_t place);

/* Function 0 where the row has nothing for the input. */
static PDA_INLINE pda_code pda_code_for(const pda_tables *tables, uint32_t row, pda_id input) {
    pda_cell cell = tables->cells[row + input];
    return cell.code & (0U - (cell.input == input));
}

static PDA_INLINE bool pda_offer_to(pda_run *run, uint32_t place, pda_id input) {
    pda_code code = pda_code_for(run->tables, pda_state_of(run, run->self->frames[place])->row, input);
    run->frame = place;
    return code && pda_call_code(run, code);
}

static PDA_INLINE bool pda_fall_inline(pda_run *run, pda_id id) {
    const pda_record *self = run->self;
    const pda_input *input = &run->tables->inputs[id];
    if (PDA_UNLIKELY(run->tracing | (input->flags & PDA_INPUT_RAISED))) return pda_fall_on(run, id, self->depth);
    if (self->traits & input->blockers)
        return !(input->flags & PDA_INPUT_BLOCK_IS_FINAL) && pda_fall_on(run, id, self->depth);
    uint32_t deaf = input->flags & PDA_INPUT_FORCED ? 0 : PDA_FRAME_SUSPENDED;
    uint32_t bases = pda_world_of(run)->base_counts[self->character];
    for (uint32_t place = self->traits & input->takers ? self->depth : bases; place > 0; place--) {
        if (self->frames[place] & deaf) continue;
        if (pda_offer_to(run, place, id)) return true;
        /* A frame that passed it on may have switched to a state that blocks it. */
        if (PDA_UNLIKELY(self->traits & input->blockers)) return pda_fall_on(run, id, place - 1);
    }
    return input->flags & PDA_INPUT_ON_FLOOR && pda_offer_to(run, 0, id);
}

static PDA_INLINE void pda_receive_inline(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender) {
    if (PDA_UNLIKELY(run->tracing | (run->tables->inputs[input].flags & PDA_INPUT_INVOLVED))) {
        pda_receive(run, input, arguments, sender);
        return;
    }
    run->input = input;
    run->args = arguments;
    run->sender = sender;
    pda_fall_inline(run, input);
}

#endif
