/* A push lands: it gets a cell and a place on the stack, and starts. */
#ifndef PDA_ENGINE_PUSH_H
#define PDA_ENGINE_PUSH_H

#include "admit.h"
#include "stack.h"

/* The frame's bits other than its state; 0 if the pool is out of pages. */
static PDA_INLINE uint32_t pda_make_frame(pda_run *run, const pda_pushing *push) {
    const pda_state *state = push->state;
    if (!push->given && !pda_flags_of(state, PDA_STATE_HAS_DATA) &&
        (!push->source || push->source == pda_run_self(run)))
        return PDA_FRAME_BARE | (uint32_t)(push->source != PDA_NONE) << PDA_FRAME_CELL_SHIFT;
    uint32_t frame = pda_claim_cell(run);
    if (PDA_UNLIKELY(!frame)) return 0;
    pda_frame *cell = pda_frame_of(run, frame);
    uint32_t deadline = push->given ? (uint32_t)pda_whole_ticks(push->values[0]) : PDA_UNTIMED;
    *cell = (pda_frame){push->source, run->clock, deadline};
    if (push->given) pda_wake_in(run, deadline);
    if (pda_flags_of(state, PDA_STATE_SPANNED)) cell->words[state->span_word] = push->values[0];
    return frame;
}

/* Makes it the running frame. */
static PDA_INLINE void pda_insert_frame(pda_run *run, uint32_t frame, int32_t priority) {
    pda_record *self = run->self;
    size_t depth = self->depth, place = depth;
    for (; pda_uses.priorities && self->frames[place] < PDA_FRAME_BASE &&
           pda_state_of(run, self->frames[place])->priority > priority;
         place--)
        self->frames[place + 1] = self->frames[place];
    self->frames[place + 1] = frame;
    self->depth = (uint8_t)(depth + 1);
    run->frame = (uint32_t)place + 1;
    if (PDA_UNLIKELY(pda_run_anchored(run) && place < depth)) pda_anchors_inserted(run, run->frame);
}

static PDA_INLINE void pda_land(pda_run *run, const pda_pushing *push) {
    const pda_state *state = push->state, *opening = &pda_tables_of(run)->states[state->opening];
    bool has_room = run->self->depth < pda_character_of(run)->stack;
    uint32_t frame = PDA_LIKELY(has_room) ? pda_make_frame(run, push) : 0;
    if (PDA_UNLIKELY(!frame)) {
        pda_fail_push(run, push->id, push->site, push->call, has_room ? PDA_FAULT_POOL_FULL : PDA_FAULT_STACK_FULL);
        return;
    }
    if (push->call && !pda_link_call(run, push->call, frame)) return;
    pda_insert_frame(run, frame | state->opening, state->priority);
    if (push->call) {
        pda_tray pending = pda_pending_of(run);
        pda_tray_at(&pending, pending.count - 1)->callee = (uint8_t)run->frame;
    }
    run->unsettled |= pda_flags_of(opening, PDA_STATE_STIRS);
    run->self->traits |= opening->traits;
    pda_review_arrival(run, opening);
    PDA_TRACE(run, push->site, .kind = PDA_STEP_PUSH, .state = push->id, .sender = push->source,
              .time = push->given ? PDA_TICKS(pda_whole_ticks(push->values[0])) : 0);
    if (!state->start) return;
    run->given = push->values;
    run->sender = push->source;
    run->input = PDA_NO_INPUT;
    pda_call_code(run, state->start);
}

static PDA_INLINE void pda_try_push(pda_run *run, pda_pushing *push, bool waited) {
    push->state = &pda_tables_of(run)->states[push->id];
    if (pda_is_welcome(run, push) && (waited || pda_is_admitted(run, push))) pda_land(run, push);
}

PDA_HOT PDA_NOINLINE void pda_push_any(pda_run *run, pda_message *push, pda_value *values, bool waited) {
    pda_try_push(
        run, &(pda_pushing){NULL, values, push->code ? push : NULL, push->sender, push->id, push->site, push->given},
        waited);
}

/* The same once more for each of these states, with all that its row says folded in. */
#define PDA_DEFINE_PUSH(state)                                                                                \
    static PDA_NOINLINE void pda_push_##state(pda_run *run, pda_entity source, uint32_t given, uint32_t site, \
                                              pda_value *values) {                                            \
        pda_try_push(run, &(pda_pushing){NULL, values, NULL, source, state, site, given}, false);             \
    }
PDA_OWN_PUSHES(PDA_DEFINE_PUSH)

#define PDA_CHOOSE_PUSH(state) \
    case state: pda_push_##state(run, source, given, site, values); return;

/* One that no script waits for. */
static PDA_INLINE void pda_push_plainly(pda_run *run, pda_id id, pda_entity source, uint32_t given, uint32_t site,
                                        pda_value *values) {
    switch (id) {
        PDA_OWN_PUSHES(PDA_CHOOSE_PUSH)
    default: pda_push_any(run, &(pda_message){.sender = source, .id = id, .given = given, .site = site}, values, false);
    }
}

static PDA_INLINE void pda_push_frame(pda_run *run, pda_message *push, pda_value *values) {
    if (push->code)
        pda_push_any(run, push, values, false);
    else
        pda_push_plainly(run, push->id, push->sender, push->given, push->site, values);
}

PDA_HOT PDA_OWN_INLINE void pda_push_last(pda_run *run, pda_value state, pda_value source, pda_value given,
                                          pda_value site, pda_value *values) {
    if (PDA_UNLIKELY(run->unsettled & (PDA_QUEUED | PDA_DESPAWNING) || run->steps >= PDA_STEP_LIMIT || run->tracing ||
                     !state)) {
        pda_run_push(run, PDA_OWN_QUEUE, state, source, given, site, pda_push_words(run, (pda_id)state), values);
        return;
    }
    run->steps++;
    pda_push_plainly(run, (pda_id)state, source, (uint32_t)given, (uint32_t)site, values);
}

#endif
