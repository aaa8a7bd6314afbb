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

static void toggle_suspension(pda_run *run, uint32_t place) {
    uint32_t frame = run->self->frames[place] = (run->self->frames[place] ^ PDA_FRAME_SUSPENDED) & ~PDA_FRAME_DUE;
    if (frame & PDA_FRAME_BARE) return;
    pda_frame *cell = pda_frame_of(run, frame);
    cell->skew = run->clock - cell->skew;
    if (run->self->flags & PDA_RECORD_PENDING) pda_anchors_suspend(run, place, frame & PDA_FRAME_SUSPENDED);
    if (frame & PDA_FRAME_SUSPENDED) return;
    if (pda_state_of(run, frame)->flags & PDA_STATE_STIRS) pda_run_stir(run);
    int64_t ticks = pda_ticks_to_work(run, frame);
    if (ticks != PDA_NEVER) pda_wake_in(run, ticks);
}

static void review_suspension(pda_run *run) {
    for (uint32_t place = 1; place <= run->self->depth; place++) {
        uint32_t frame = run->self->frames[place];
        if (frame & PDA_FRAME_STATE && is_suspended_from_above(run, place) != !!(frame & PDA_FRAME_SUSPENDED))
            toggle_suspension(run, place);
    }
}

static uint64_t gather_traits(const pda_run *run) {
    const pda_record *self = run->self;
    uint32_t bases = pda_character_of(run)->bases.count;
    uint64_t traits = 0;
    for (uint32_t place = 1; place <= self->depth; place++) {
        traits |= pda_state_of(run, self->frames[place])->traits;
        if (place <= bases) traits &= ~run->tables->traits.pushed_only;
    }
    return traits;
}

void pda_run_become(pda_run *run, pda_value id) {
    pda_record *self = run->self;
    const pda_traits *known = &run->tables->traits;
    const pda_state *from = pda_state_of(run, self->frames[run->frame]), *to = &run->tables->states[id];
    pda_run_move(run, id);
    run->unsettled |= (from->flags | to->flags) & PDA_STATE_STIRS;
    uint64_t before = self->traits;
    self->traits = gather_traits(run);
    if (!((before | self->traits) & (known->suspends | known->channel | known->holds_request))) return;
    if ((before | self->traits) & known->suspends) review_suspension(run);
    if (from->traits & ~to->traits & known->channel) run->unsettled |= PDA_CHANNEL_FREED;
    if (to->traits & known->holds_request) pda_wake_in(run, 1);
}

_Static_assert((int)PDA_STATE_STIRS == (int)PDA_STIRRED, "a state's flag is used as the run's");

static void exit_state(pda_run *run, const pda_state *state, pda_reason reason) {
    if (state->flags & PDA_STATE_ANCHORS) pda_anchors_abandon(run, state->level);
    if (state->exit) {
        pda_value argument = run->argument;
        run->argument = reason;
        pda_call_code(run, state->exit);
        run->argument = argument;
    }
    if (state->flags & PDA_STATE_ANCHORS) pda_anchors_end(run, state->level, reason);
}

void pda_run_exit(pda_run *run, pda_value level, pda_value reason) {
    pda_id id = run->self->frames[run->frame] & PDA_FRAME_STATE, shown = id;
    /* A state that does nothing as it exits need not be shown as the deepest first. */
    for (const pda_state *state; id && (state = &run->tables->states[id])->level >= level; id = state->parent) {
        if (state->exit && shown != id) pda_run_become(run, shown = id);
        exit_state(run, state, (pda_reason)reason);
    }
    if (shown != id) pda_run_become(run, id);
}

void pda_insert_frame(pda_run *run, uint32_t place, uint32_t frame) {
    pda_record *self = run->self;
    for (uint32_t i = ++self->depth; i > place; i--) self->frames[i] = self->frames[i - 1];
    self->frames[place] = frame;
    if (place < self->depth) pda_anchors_inserted(run, place);
    run->frame = place;
}

static void drop_frame(pda_run *run, pda_id state, pda_reason reason, bool succeeded) {
    pda_record *self = run->self;
    uint32_t place = run->frame, frame = self->frames[place];
    for (uint32_t i = place; i < self->depth; i++) self->frames[i] = self->frames[i + 1];
    self->depth--;
    pda_release_cell(run, frame);
    if (self->flags & PDA_RECORD_PENDING || !pda_queue_is_empty(pda_worker_of(run)))
        pda_anchors_removed(run, place, succeeded);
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
