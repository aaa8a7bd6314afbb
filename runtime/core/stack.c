/* The stack of frames: putting one in, changing its state, taking it out, and keeping the entity's traits and its
 * frames' suspension true throughout. */
#include "core.h"

static bool is_suspended_from_above(const pda_run *run, uint32_t place) {
    const pda_record *self = run->self;
    for (uint32_t above = place + 1; above <= self->depth; above++) {
        const pda_state *state = pda_state_of(run, self->frames[above]);
        if (state->flags & PDA_STATE_SUSPENDS_ALL) return true;
        if (state->suspends && pda_set_holds(run->tables, state->suspends, self->frames[place] & PDA_FRAME_STATE))
            return true;
    }
    return false;
}

static PDA_NOINLINE void toggle_clock(pda_run *run, uint32_t place) {
    uint32_t frame = run->self->frames[place];
    pda_frame *cell = pda_frame_of(run, frame);
    cell->skew = run->clock - cell->skew;
    if (run->self->flags & PDA_RECORD_PENDING) pda_anchors_suspend(run, place, frame & PDA_FRAME_SUSPENDED);
    if (frame & PDA_FRAME_SUSPENDED) return;
    int64_t ticks = pda_ticks_to_work(run, frame);
    if (ticks != PDA_NEVER) pda_wake_in(run, ticks);
}

static PDA_INLINE void set_suspended(pda_run *run, uint32_t place, bool suspended) {
    uint32_t frame = run->self->frames[place];
    if (suspended == !!(frame & PDA_FRAME_SUSPENDED) || !(frame & PDA_FRAME_STATE)) return;
    run->self->frames[place] = (frame ^ PDA_FRAME_SUSPENDED) & ~(uint32_t)PDA_FRAME_DUE;
    run->unsettled |= pda_state_of(run, frame)->flags & PDA_STATE_STIRS;
    if (!(frame & PDA_FRAME_BARE)) toggle_clock(run, place);
}

/* Of the running frame and, if its change of state can matter to them, of those beneath it. */
static PDA_NOINLINE void review_suspension(pda_run *run, bool beneath) {
    uint32_t place = run->frame;
    bool screened = false;
    if (place < run->self->depth || run->self->frames[place] & PDA_FRAME_SUSPENDED)
        set_suspended(run, place, is_suspended_from_above(run, place));
    while (beneath && place > 1) {
        bool screens = pda_state_of(run, run->self->frames[place])->flags & PDA_STATE_SUSPENDS_ALL;
        /* Beneath another frame that suspends all, nothing has changed. */
        if (screens && place < run->frame) return;
        screened |= screens;
        place--;
        set_suspended(run, place, screened || is_suspended_from_above(run, place));
    }
}

static PDA_INLINE uint64_t traits_of(const pda_run *run, uint32_t frame) {
    return pda_state_of(run, frame)->traits & ~(run->tables->pushed_only & (0 - (uint64_t)(frame / PDA_FRAME_BASE)));
}

static PDA_INLINE uint64_t gather_traits(const pda_run *run) {
    uint64_t traits = 0;
    for (uint32_t place = run->self->depth; place > 0; place--) traits |= traits_of(run, run->self->frames[place]);
    return traits;
}

static PDA_INLINE void become(pda_run *run, pda_id id) {
    pda_record *self = run->self;
    const pda_state *from = pda_state_of(run, self->frames[run->frame]), *to = &run->tables->states[id];
    uint64_t lost = from->traits & ~to->traits, before = self->traits;
    pda_run_move(run, id);
    run->unsettled |= (from->flags | to->flags) & PDA_STATE_STIRS;
    self->traits = lost ? gather_traits(run) : before | traits_of(run, self->frames[run->frame]);
    if (!((before | to->traits) & (PDA_TRAIT_SUSPENDS | PDA_TRAIT_CHANNEL | PDA_TRAIT_HOLDS_REQUEST))) return;
    if (lost & PDA_TRAIT_CHANNEL) run->unsettled |= PDA_CHANNEL_FREED;
    if (to->traits & PDA_TRAIT_HOLDS_REQUEST) pda_wake_in(run, 1);
    bool suspends = (from->traits | to->traits) & PDA_TRAIT_SUSPENDS;
    if (suspends || (id && before & PDA_TRAIT_SUSPENDS)) review_suspension(run, suspends);
}

void pda_review_stack(pda_run *run) {
    run->self->traits = gather_traits(run);
    for (uint32_t place = run->self->depth; place > 0; place--)
        set_suspended(run, place, is_suspended_from_above(run, place));
}

void pda_run_become(pda_run *run, pda_value id) {
    become(run, (pda_id)id);
}

_Static_assert((int)PDA_STATE_STIRS == (int)PDA_STIRRED, "a state's flag is used as the run's");

static PDA_NOINLINE void exit_state(pda_run *run, pda_id id, pda_reason reason) {
    const pda_state *state = &run->tables->states[id];
    bool anchors = state->flags & PDA_STATE_ANCHORS;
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

/* A state that does nothing as it exits need not be shown as the deepest first. */
void pda_run_exit(pda_run *run, pda_value level, pda_value reason) {
    pda_id id = run->self->frames[run->frame] & PDA_FRAME_STATE;
    for (const pda_state *state; id && (state = &run->tables->states[id])->level >= level; id = state->parent)
        if (state->exit || (state->flags & PDA_STATE_ANCHORS && pda_has_anchors(run)))
            exit_state(run, id, (pda_reason)reason);
    become(run, id);
}

static void drop_frame(pda_run *run, pda_id state, pda_reason reason, bool succeeded) {
    pda_record *self = run->self;
    uint32_t place = run->frame, frame = self->frames[place];
    for (uint32_t i = self->depth, moving = 0; i >= place; i--) pda_swap_frames(&self->frames[i], &moving);
    self->depth--;
    if (!(frame & (PDA_FRAME_BARE | PDA_FRAME_BASE))) pda_release_cell(run, frame);
    if (pda_has_anchors(run)) pda_anchors_removed(run, place, succeeded);
    PDA_TRACE(run, 0, .kind = PDA_STEP_POP, .state = state, .other = reason);
}

void pda_run_pop(pda_run *run, pda_value state, pda_value succeeded) {
    drop_frame(run, (pda_id)state, PDA_POPPED, succeeded);
}

void pda_end_frame(pda_run *run, uint32_t place, pda_reason reason) {
    pda_id state = run->self->frames[place] & PDA_FRAME_STATE;
    run->frame = place;
    pda_run_exit(run, 0, reason);
    drop_frame(run, state, reason, reason == PDA_EXPIRED);
}
