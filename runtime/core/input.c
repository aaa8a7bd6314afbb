/* The fall of an input through the stack, with blocks, suspension, raised floors and the trace. */
#include "core.h"
#include "pda/engine/fall.h"

/* The state of another frame that keeps the input from the one at `place`, or none. */
static pda_id blocker(const pda_run *run, const pda_input *input, uint32_t place) {
    const pda_record *self = run->self;
    if (!(self->traits & input->blockers)) return PDA_NONE;
    for (uint32_t other = self->depth; other > 0; other--) {
        const pda_state *state = pda_state_of(run, self->frames[other]);
        if (other != place && state->traits & input->blockers && pda_set_holds(run->tables, state->blocks, run->input))
            return self->frames[other] & PDA_FRAME_STATE;
    }
    return PDA_NONE;
}

static bool offer_row(pda_run *run, pda_id id, uint32_t place, uint32_t row) {
    pda_code code = pda_code_for(run->tables, row, id);
    if (!code) return false;
    const pda_input *input = &run->tables->inputs[id];
    pda_id other = blocker(run, input, place);
    bool deaf = run->self->frames[place] & PDA_FRAME_SUSPENDED && !(input->flags & PDA_INPUT_FORCED);
    run->frame = place;
    if (!other && !deaf) return pda_call_code(run, code);
    if (id < run->tables->kinds[PDA_KIND_INPUT].count)
        pda_run_declined(run, 0, other ? PDA_WHY_BLOCKED : PDA_WHY_SUSPENDED, other);
    return false;
}

static bool is_above(const pda_run *run, const pda_raised *raised, uint32_t place) {
    return run->self->frames[place] >= PDA_FRAME_BASE ||
           pda_top_of(run, run->self->frames[place])->priority <= raised->priority;
}

bool pda_fall_on(pda_run *run, pda_id id, uint32_t place) {
    pda_rows raised = pda_character_of(run)->raised;
    if (!(run->tables->inputs[id].flags & PDA_INPUT_RAISED)) raised.count = 0;
    for (;; place--) {
        for (; raised.count && is_above(run, &run->tables->raised[raised.first], place); raised.first++, raised.count--)
            if (offer_row(run, id, 0, run->tables->raised[raised.first].row)) return true;
        if (offer_row(run, id, place, pda_state_of(run, run->self->frames[place])->row)) return true;
        if (!place) return false;
    }
}

bool pda_fall(pda_run *run, pda_id input) {
    return pda_fall_inline(run, input);
}

bool pda_offer(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender) {
    run->input = input;
    run->args = arguments;
    run->sender = sender;
    PDA_TRACE(run, 0, .kind = PDA_STEP_INPUT, .id = input, .arguments = arguments, .sender = sender);
    bool taken = pda_fall(run, input);
    PDA_TRACE(run, 0, .kind = taken ? PDA_STEP_TAKEN : PDA_STEP_UNTAKEN, .id = input);
    pda_id observed = run->tables->inputs[input].taken;
    if (taken && observed && !pda_run_despawning(run)) pda_fall(run, observed);
    return taken;
}
