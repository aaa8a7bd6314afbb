/* The fall of an input through the stack, with blocks, suspension, raised floors and the trace. */
#ifndef PDA_ENGINE_OFFER_H
#define PDA_ENGINE_OFFER_H

#include "fall.h"

/* The state of another frame that keeps the input from the one at `place`, or none. */
static pda_id pda_find_blocker(const pda_run *run, const pda_input *input, uint32_t place) {
    const pda_record *self = run->self;
    if (!pda_is_blocked(self, input->blockers)) return PDA_NONE;
    for (uint32_t other = self->depth; other > 0; other--) {
        const pda_state *state = pda_state_of(run, self->frames[other]);
        if (other != place && state->traits & input->blockers &&
            pda_set_holds(pda_tables_of(run), state->blocks, run->input))
            return self->frames[other] & PDA_FRAME_STATE;
    }
    return PDA_NONE;
}

static PDA_INLINE bool pda_offer_row(pda_run *run, pda_id id, uint32_t place, uint32_t row) {
    pda_code code = pda_code_for(pda_tables_of(run), row, id);
    if (!code) return false;
    const pda_input *input = &pda_tables_of(run)->inputs[id];
    pda_id other = pda_find_blocker(run, input, place);
    bool deaf = run->self->frames[place] & PDA_FRAME_SUSPENDED && !(input->flags & PDA_INPUT_FORCED);
    run->frame = place;
    if (!other && !deaf) return pda_call_code(run, code);
    if (id < pda_tables_of(run)->kinds[PDA_KIND_INPUT].count)
        pda_run_declined(run, 0, other ? PDA_WHY_BLOCKED : PDA_WHY_SUSPENDED, other);
    return false;
}

static bool pda_is_above(const pda_run *run, const pda_raised *raised, uint32_t place) {
    return run->self->frames[place] >= PDA_FRAME_BASE ||
           pda_top_of(run, run->self->frames[place])->priority <= raised->priority;
}

PDA_HOT bool pda_fall_on(pda_run *run, pda_id id, uint32_t place) {
    pda_rows raised = pda_character_of(run)->raised;
    if (!pda_input_flags(&pda_tables_of(run)->inputs[id], PDA_INPUT_RAISED)) raised.count = 0;
    for (;; place--) {
        for (; raised.count && pda_is_above(run, &pda_tables_of(run)->raised[raised.first], place);
             raised.first++, raised.count--)
            if (pda_offer_row(run, id, 0, pda_tables_of(run)->raised[raised.first].row)) return true;
        if (pda_offer_row(run, id, place, pda_state_of(run, run->self->frames[place])->row)) return true;
        if (!place) return false;
    }
}

PDA_HOT bool pda_fall(pda_run *run, pda_id input) {
    return pda_fall_inline(run, input);
}

PDA_HOT bool pda_offer(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender) {
    run->input = input;
    run->args = arguments;
    run->sender = sender;
    PDA_TRACE(run, 0, .kind = PDA_STEP_INPUT, .id = input, .arguments = arguments, .sender = sender);
    bool taken = pda_fall(run, input);
    PDA_TRACE(run, 0, .kind = taken ? PDA_STEP_TAKEN : PDA_STEP_UNTAKEN, .id = input);
    pda_id observed = pda_tables_of(run)->inputs[input].taken;
    if (taken && observed && !pda_run_despawning(run)) pda_fall(run, observed);
    return taken;
}

#endif
