/* The stack of frames: changing one's state, taking it out, and keeping the entity's traits and its frames' suspension
 * true throughout. */
#ifndef PDA_ENGINE_STACK_H
#define PDA_ENGINE_STACK_H

#include "run.h"

_Static_assert((int)PDA_STATE_STIRS == (int)PDA_STIRRED, "a state's flag is used as the run's");

/* ---- Suspension ---- */

static PDA_NOINLINE bool pda_is_suspended_from_above(const pda_run *run, uint32_t place) {
    const pda_record *self = run->self;
    for (uint32_t above = place + 1; above <= self->depth; above++)
        if (pda_set_holds(pda_tables_of(run), pda_state_of(run, self->frames[above])->suspends,
                          self->frames[place] & PDA_FRAME_STATE))
            return true;
    return false;
}

static PDA_NOINLINE void pda_toggle_clock(pda_run *run, uint32_t place) {
    uint32_t frame = run->self->frames[place];
    pda_frame *cell = pda_frame_of(run, frame);
    cell->skew = run->clock - cell->skew;
    if (pda_has_pending(run)) pda_anchors_suspend(run, place, frame & PDA_FRAME_SUSPENDED);
    if (frame & PDA_FRAME_SUSPENDED) return;
    int64_t ticks = pda_ticks_to_work(run, frame);
    if (ticks != PDA_NEVER) pda_wake_in(run, ticks);
}

static PDA_INLINE void pda_toggle_suspension(pda_run *run, size_t place) {
    uint32_t frame = run->self->frames[place];
    run->self->frames[place] = (frame ^ PDA_FRAME_SUSPENDED) & ~(uint32_t)PDA_FRAME_DUE;
    run->unsettled |= pda_flags_of(pda_state_of(run, frame), PDA_STATE_STIRS);
    if (!(frame & PDA_FRAME_BARE)) pda_toggle_clock(run, (uint32_t)place);
}

/* Goes down from the top. Nothing has changed beneath the first frame under `changed` that suspends all. */
static PDA_NOINLINE void pda_review_suspension(pda_run *run, uint32_t changed) {
    uint32_t screen = 0, choosy = 0;
    for (uint32_t place = run->self->depth; place > 0; place--) {
        uint32_t frame = run->self->frames[place], suspended = screen;
        const pda_state *state = pda_state_of(run, frame);
        if (choosy && !screen && pda_is_suspended_from_above(run, place)) suspended = PDA_FRAME_SUSPENDED;
        if (suspended != (frame & PDA_FRAME_SUSPENDED) && frame & PDA_FRAME_STATE) pda_toggle_suspension(run, place);
        choosy |= state->suspends;
        if (!pda_flags_of(state, PDA_STATE_SUSPENDS_ALL)) continue;
        if (place < changed) return;
        screen = PDA_FRAME_SUSPENDED;
    }
}

/* Whether the frame at `place` is in a state that suspends all beneath it. */
static PDA_INLINE bool pda_screens(const pda_run *run, size_t place) {
    return pda_flags_of(pda_state_of(run, run->self->frames[place]), PDA_STATE_SUSPENDS_ALL);
}

/* After a frame at `place` has come that suspends all, or one has gone. Usually that was at the top, and the next frame
 * is the last or screens the rest, so it alone is concerned. */
static PDA_INLINE void pda_review_beneath(pda_run *run, uint32_t place, bool suspended) {
    size_t next = place - 1;
    if (PDA_UNLIKELY(next + suspended != run->self->depth || !((next == 1) | pda_screens(run, next))))
        pda_review_suspension(run, place);
    else if (!(run->self->frames[next] & PDA_FRAME_SUSPENDED) == suspended)
        pda_toggle_suspension(run, next);
}

/* Sees to whom the running frame suspends, and who suspends it, now that it has come. */
static PDA_INLINE void pda_review_arrival(pda_run *run, const pda_state *state) {
    uint32_t place = run->frame;
    if (pda_traits_in(state->traits, PDA_TRAIT_HOLDS_REQUEST)) pda_wake_in(run, 1);
    if (pda_flags_of(state, PDA_STATE_SUSPENDS_ALL))
        pda_review_beneath(run, place, true);
    else if (pda_traits_in(state->traits, PDA_TRAIT_SUSPENDS) ||
             (pda_traits_in(run->self->traits, PDA_TRAIT_SUSPENDS) && place < run->self->depth))
        pda_review_suspension(run, place);
}

/* ---- Changes of state ---- */

static PDA_INLINE uint64_t pda_gather_traits(const pda_run *run) {
    const uint32_t *frames = run->self->frames;
    uint64_t pushed = 0, base = 0;
    size_t place = run->self->depth;
    for (; frames[place] < PDA_FRAME_BASE; place--) pushed |= pda_state_of(run, frames[place])->traits;
    for (; pda_uses.base_traits && place > 0; place--) base |= pda_state_of(run, frames[place])->traits;
    return pushed | (base & ~pda_tables_of(run)->pushed_only);
}

PDA_HOT void pda_review_stack(pda_run *run) {
    run->self->traits = pda_gather_traits(run);
    pda_review_suspension(run, 0);
}

PDA_HOT void pda_run_become(pda_run *run, pda_value id) {
    pda_record *self = run->self;
    uint32_t frame = self->frames[run->frame];
    const pda_state *from = pda_state_of(run, frame), *to = &pda_tables_of(run)->states[id];
    uint64_t lost = from->traits & ~to->traits, before = self->traits;
    pda_run_move(run, id);
    run->unsettled |= (from->flags | to->flags) & PDA_STATE_STIRS;
    self->traits = lost ? pda_gather_traits(run)
                        : before | (to->traits & ~(frame >= PDA_FRAME_BASE ? pda_tables_of(run)->pushed_only : 0));
    if (!(pda_traits_in(before | to->traits, PDA_TRAIT_SUSPENDS | PDA_TRAIT_CHANNEL | PDA_TRAIT_HOLDS_REQUEST))) return;
    if (pda_traits_in(lost, PDA_TRAIT_CHANNEL)) run->unsettled |= PDA_CHANNEL_FREED;
    if (pda_traits_in(to->traits, PDA_TRAIT_HOLDS_REQUEST)) pda_wake_in(run, 1);
    if (pda_traits_in(before | to->traits, PDA_TRAIT_SUSPENDS)) pda_review_suspension(run, run->frame);
}

static void pda_exit_state(pda_run *run, pda_id id, pda_reason reason) {
    const pda_state *state = &pda_tables_of(run)->states[id];
    bool anchors = pda_flags_of(state, PDA_STATE_ANCHORS);
    if (anchors) pda_anchors_abandon(run, state->level);
    if (state->exit) {
        pda_value argument = run->argument;
        if ((run->self->frames[run->frame] & PDA_FRAME_STATE) != id) pda_run_become(run, id);
        run->argument = reason;
        pda_call_code(run, state->exit);
        run->argument = argument;
    }
    if (anchors) pda_anchors_end(run, state->level, reason);
}

/* Gives the state that is left, without making it the frame's. One that does nothing as it exits need not be shown as
 * the deepest first. */
static PDA_NOINLINE pda_id pda_exit_states(pda_run *run, uint32_t level, pda_reason reason) {
    pda_id id = run->self->frames[run->frame] & PDA_FRAME_STATE;
    for (const pda_state *state; id && (state = &pda_tables_of(run)->states[id])->level >= level; id = state->parent)
        if (state->exit || (pda_flags_of(state, PDA_STATE_ANCHORS) && pda_run_anchored(run)))
            pda_exit_state(run, id, reason);
    return id;
}

PDA_HOT void pda_run_exit(pda_run *run, pda_value level, pda_value reason) {
    pda_run_become(run, pda_exit_states(run, (uint32_t)level, (pda_reason)reason));
}

/* ---- Removal ---- */

/* Of a frame whose states have nothing left to do. */
static PDA_INLINE void pda_drop_frame(pda_run *run, uint32_t place) {
    pda_record *self = run->self;
    uint32_t frame = self->frames[place], moving = 0;
    const pda_state *state = pda_state_of(run, frame);
    for (size_t i = self->depth; i >= place; i--) pda_swap_frames(&self->frames[i], &moving);
    self->depth--;
    run->unsettled |= pda_flags_of(state, PDA_STATE_STIRS);
    if (pda_traits_in(state->traits, PDA_TRAIT_CHANNEL)) run->unsettled |= PDA_CHANNEL_FREED;
    self->traits = pda_gather_traits(run);
    if (!(frame & (PDA_FRAME_BARE | PDA_FRAME_BASE))) pda_release_cell(run, frame);
}

/* `shown` is the state that the trace names. */
static PDA_NOINLINE void pda_end_in_full(pda_run *run, pda_reason reason, pda_id shown, bool succeeded) {
    uint32_t place = run->frame;
    pda_exit_states(run, 0, reason);
    bool suspended_others = pda_traits_in(pda_state_of(run, run->self->frames[place])->traits, PDA_TRAIT_SUSPENDS);
    pda_drop_frame(run, place);
    if (pda_run_anchored(run)) pda_anchors_removed(run, place, succeeded);
    if (suspended_others) pda_review_suspension(run, place);
    PDA_TRACE(run, 0, .kind = PDA_STEP_POP, .state = shown, .other = reason);
}

/* False if it has code to run, or anything may belong to it. */
static PDA_INLINE bool pda_end_quietly(pda_run *run, uint32_t place) {
    const pda_state *state = pda_state_of(run, run->self->frames[place]);
    if (pda_run_anchored(run) || pda_flags_of(state, PDA_STATE_EXITS) || run->tracing) return false;
    pda_drop_frame(run, place);
    if (pda_traits_in(state->traits, PDA_TRAIT_SUSPENDS)) pda_review_beneath(run, place, false);
    return true;
}

PDA_HOT PDA_NOINLINE void pda_run_pop(pda_run *run, pda_value state, pda_value succeeded) {
    if (!pda_end_quietly(run, run->frame)) pda_end_in_full(run, PDA_POPPED, (pda_id)state, succeeded);
}

PDA_HOT PDA_NOINLINE void pda_end_frame(pda_run *run, uint32_t place, pda_reason reason) {
    run->frame = place;
    if (!pda_end_quietly(run, place))
        pda_end_in_full(run, reason, run->self->frames[place] & PDA_FRAME_STATE, reason == PDA_EXPIRED);
}

#endif
