/* The usual fall of an input: nothing blocks it, no floor is raised for it and nobody is tracing. It is inline because
 * the loops that deliver inputs spend their time here. */
#ifndef PDA_ENGINE_FALL_H
#define PDA_ENGINE_FALL_H

#include "run.h"

/* The fall in full, from the frame at `place` down. */
PDA_HOT bool pda_fall_on(pda_run *run, pda_id input, uint32_t place);

/* Function 0 where the row has nothing for the input. */
static PDA_INLINE pda_code pda_code_for(const pda_tables *tables, uint32_t row, pda_id input) {
    const pda_cell *cell = &tables->cells[row + input];
    return cell->input == input ? cell->code : 0;
}

/* The topmost place at which a frame may take an input that has these takers. */
static PDA_INLINE uint32_t pda_first_offered(const pda_world *world, const pda_record *record, uint64_t takers) {
    bool alike = pda_uses.least_bases == pda_uses.most_bases;
    uint32_t bases = alike ? pda_uses.most_bases : world->base_counts[record->character], depth = record->depth;
    /* Without a branch, which would be mispredicted. */
    return bases + ((depth - bases) & (0 - (uint32_t)((record->traits & takers & pda_uses.traits) != 0)));
}

static PDA_INLINE uint32_t pda_input_flags(const pda_input *input, uint32_t wanted) {
    return input->flags & wanted & pda_uses.input_flags;
}

/* The lowest place that may take it. */
static PDA_INLINE uint32_t pda_last_offered(const pda_input *input) {
    return !pda_input_flags(input, PDA_INPUT_ON_FLOOR);
}

/* A floor is raised for it, or who blocks it must be searched for. */
static PDA_INLINE bool pda_falls_in_full(const pda_input *input) {
    return pda_input_flags(input, PDA_INPUT_RAISED) ||
           (pda_uses.inexact_blocks && !(input->flags & PDA_INPUT_BLOCK_IS_FINAL));
}

static PDA_INLINE bool pda_is_blocked(const pda_record *record, uint64_t blockers) {
    return pda_uses.blocks && record->traits & blockers;
}

/* Entities whose calls are all run in full. */
enum { PDA_RECORD_UNSIFTED = PDA_RECORD_DEAD | PDA_RECORD_RESTLESS };

/* What a call does to any other entity, when it is first offered at `place`. Without a branch. */
static PDA_INLINE uint32_t pda_fate_of(const pda_route *route, const pda_record *record, uint32_t place) {
    uint32_t fate = route->fates[pda_frame_key(record->frames[place])];
    return fate & ((uint32_t)pda_is_blocked(record, route->blockers) - 1);
}

static PDA_INLINE bool pda_fall_plainly(pda_run *run, pda_id id) {
    const pda_input *input = &pda_tables_of(run)->inputs[id];
    if (pda_is_blocked(run->self, input->blockers)) return false;
    for (uint32_t place = pda_first_offered(pda_world_of(run), run->self, input->takers);; place--) {
        uint32_t frame = run->self->frames[place];
        pda_code code = pda_code_for(pda_tables_of(run), pda_state_of(run, frame)->row, id);
        if (code && (!(frame & PDA_FRAME_SUSPENDED) || pda_input_flags(input, PDA_INPUT_FORCED))) {
            run->frame = place;
            if (pda_call_code(run, code)) return true;
            /* A frame that passed it on may have switched to a state that blocks it. */
            if (PDA_UNLIKELY(pda_is_blocked(run->self, input->blockers)))
                return place && pda_fall_on(run, id, place - 1);
        }
        if (place <= pda_last_offered(input)) return false;
    }
}

static PDA_INLINE bool pda_fall_inline(pda_run *run, pda_id id) {
    if (PDA_UNLIKELY(run->tracing || pda_falls_in_full(&pda_tables_of(run)->inputs[id])))
        return pda_fall_on(run, id, run->self->depth);
    return pda_fall_plainly(run, id);
}

static PDA_INLINE void pda_receive_inline(pda_run *run, pda_id id, pda_value *arguments, pda_entity sender) {
    const pda_input *input = &pda_tables_of(run)->inputs[id];
    if (PDA_UNLIKELY(run->tracing || pda_falls_in_full(input) || pda_input_flags(input, PDA_INPUT_INVOLVED))) {
        pda_receive(run, id, arguments, sender);
        return;
    }
    run->input = id;
    run->args = arguments;
    run->sender = sender;
    pda_fall_plainly(run, id);
}

#endif
