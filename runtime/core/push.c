/* A push, from its checks to its landing. Once it is prepared, values[0] is its duration if bit 0 of `given` is set. */
#include "core.h"

enum { TIMED = 1 };

static void refuse(pda_run *run, const pda_message *push, pda_why why, pda_id other) {
    PDA_TRACE(run, push->site, .kind = PDA_STEP_REFUSED, .state = push->id, .why = why, .other = other);
    pda_return_to(run, push, false);
}

static void refuse_with_fault(pda_run *run, const pda_message *push, pda_fault fault) {
    pda_report_fault(run, fault, push->site ? push->site : run->tables->states[push->id].site);
    refuse(run, push, PDA_WHY_NO_ROOM, 0);
}

static bool is_refused_as_immune(pda_run *run, const pda_message *push) {
    pda_id immune = run->self->traits & PDA_TRAIT_IMMUNE ? (pda_id)pda_run_immune(run, push->id) : PDA_NONE;
    if (immune) refuse(run, push, PDA_WHY_IMMUNE, immune);
    return immune;
}

static void prepare(pda_run *run, pda_message *push, const pda_state *state, pda_value *values) {
    run->given = values;
    run->sender = push->sender;
    run->argument = push->given;
    if (!(push->given & TIMED)) values[0] = state->duration;
    if (state->prepare) pda_call_code(run, state->prepare);
    push->given = push->given & TIMED || state->flags & PDA_STATE_TIMED;
}

static bool is_intercepted(pda_run *run, const pda_message *push, pda_value *values) {
    run->input = push->id;
    run->args = values;
    run->argument = push->given;
    return pda_fall(run, run->tables->incoming_input);
}

/* An `incoming` transition may pop frames, so meanwhile a call is queued, where it follows its script or is dropped
 * with it. False if it was dropped. */
static bool passes_incoming(pda_run *run, pda_message *push, pda_value *values) {
    pda_worker *worker = pda_worker_of(run);
    pda_message marker = {
        .kind = PDA_MESSAGE_RESUME, .id = 1, .frame = push->frame, .level = push->level, .code = push->code};
    bool kept = !push->code;
    if (push->code) pda_enqueue(run, &marker);
    bool intercepted = is_intercepted(run, push, values);
    for (uint32_t i = worker->queue_head; !kept && i < worker->queue.count; i++) {
        const pda_message *entry = pda_tray_at(&worker->queue, i);
        kept = entry->kind == PDA_MESSAGE_RESUME && entry->id;
        if (!kept) continue;
        push->frame = entry->frame;
        pda_tray_remove(&worker->queue, i);
    }
    if (kept && intercepted) refuse(run, push, PDA_WHY_INTERCEPTED, 0);
    return kept && !intercepted;
}

/* The place of the topmost pushed frame that `stacking` looks at, or 0. */
static uint32_t find_twin(pda_run *run, const pda_message *push, const pda_state *state) {
    for (uint32_t place = run->self->depth; run->self->frames[place] < PDA_FRAME_BASE; place--) {
        uint32_t frame = run->self->frames[place];
        if (!pda_in_range((pda_id_range){push->id, state->last}, frame & PDA_FRAME_STATE)) continue;
        if (!(state->flags & PDA_STATE_PER_SOURCE) || pda_source_of(run, frame) == push->sender) return place;
    }
    return 0;
}

static void renew(pda_run *run, const pda_message *push, const pda_state *state, pda_value *values, int64_t ticks) {
    uint32_t frame = run->self->frames[run->frame];
    pda_frame *cell = pda_frame_of(run, frame);
    cell->source = push->sender;
    cell->deadline = ticks == PDA_NEVER ? PDA_UNTIMED : pda_later(pda_frame_clock(run, frame, cell), ticks);
    if (ticks != PDA_NEVER) pda_wake_in(run, ticks);
    if (state->flags & PDA_STATE_SPANNED) cell->words[state->span_word] = values[0];
    run->given = values;
    if (state->bind) pda_call_code(run, state->bind);
}

static void restack(pda_run *run, const pda_message *push, const pda_state *state, pda_value *values) {
    uint32_t frame = run->self->frames[run->frame];
    int64_t left = pda_ticks_left(run, frame), ticks = push->given ? pda_whole_ticks(values[0]) : PDA_NEVER;
    if (state->stacking == PDA_EXTEND) ticks = pda_add(ticks, left);
    if (state->stacking != PDA_LONGEST || ticks > left) renew(run, push, state, values, ticks);
    if (pda_stacks_of(run, frame) < state->max_stacks)
        pda_frame_of(run, frame)->words[state->stacks_word - 1] += PDA_ONE;
    run->unsettled |= pda_state_of(run, frame)->flags & PDA_STATE_STIRS;
    PDA_TRACE(run, push->site, .kind = PDA_STEP_RESTACK, .state = push->id, .sender = push->sender,
              .time = pda_run_time_left(run), .other = pda_stacks_of(run, frame));
    pda_code restart = pda_state_of(run, frame)->restart;
    if (restart) pda_call_code(run, restart);
}

/* Gives whether the push goes on to make a frame. */
static bool passes_stacking(pda_run *run, const pda_message *push, const pda_state *state, pda_value *values) {
    uint32_t twin = find_twin(run, push, state);
    if (!twin) return true;
    run->frame = twin;
    if (state->stacking == PDA_KEEP)
        refuse(run, push, PDA_WHY_KEPT, 0);
    else if (state->stacking == PDA_REPLACE)
        pda_end_frame(run, twin, PDA_REMOVED);
    else
        restack(run, push, state, values);
    return state->stacking == PDA_REPLACE && !pda_run_despawning(run);
}

/* Whether a frame of the channel is on the stack, or one of the first `ahead` pending entries waits for it. */
static bool channel_is_busy(pda_run *run, uint32_t channel, uint32_t ahead) {
    for (uint32_t place = 1; place <= run->self->depth; place++)
        if (pda_top_of(run, run->self->frames[place])->channel == channel) return true;
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count && i < ahead; i++) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind == PDA_MESSAGE_PUSH && run->tables->states[work->id].channel == channel) return true;
    }
    return false;
}

static void wait_in_line(pda_run *run, pda_message *push, const pda_value *values) {
    pda_fault fault;
    push->target = PDA_NONE;
    push->due = PDA_NOT_DUE;
    if (pda_try_pending(run, push, 1 + pda_decl_of(run->tables, PDA_KIND_STATE, push->id)->members.count, values,
                        &fault))
        PDA_TRACE(run, push->site, .kind = PDA_STEP_WAITING, .state = push->id, .sender = push->sender);
    else
        refuse_with_fault(run, push, fault);
}

static uint32_t place_for(const pda_run *run, const pda_state *state) {
    const uint32_t *frames = run->self->frames;
    uint32_t below = run->self->depth;
    while (frames[below] < PDA_FRAME_BASE && pda_top_of(run, frames[below])->priority > state->priority) below--;
    return below + 1;
}

/* The frame's bits other than its state. False if the pool is out of pages. */
static bool make_frame(pda_run *run, const pda_message *push, const pda_state *state, const pda_value *values,
                       uint32_t *frame) {
    if (!push->given && !(state->flags & PDA_STATE_HAS_DATA) && (!push->sender || push->sender == pda_run_self(run))) {
        *frame = PDA_FRAME_BARE | (uint32_t)(push->sender != PDA_NONE) << PDA_FRAME_CELL_SHIFT;
        return true;
    }
    if (!pda_claim_cell(run, frame)) return false;
    pda_frame *cell = pda_frame_of(run, *frame);
    cell->source = push->sender;
    cell->skew = run->clock;
    cell->deadline = push->given ? (uint32_t)pda_whole_ticks(values[0]) : PDA_UNTIMED;
    if (push->given) pda_wake_in(run, cell->deadline);
    if (state->flags & PDA_STATE_SPANNED) cell->words[state->span_word] = values[0];
    return true;
}

static PDA_NOINLINE bool link_call(pda_run *run, const pda_message *push, uint32_t frame) {
    pda_message link = {.kind = PDA_MESSAGE_CALL,
                        .site = push->site,
                        .due = PDA_NOT_DUE,
                        .code = push->code,
                        .frame = push->frame,
                        .level = push->level};
    pda_fault fault;
    if (pda_try_pending(run, &link, 0, NULL, &fault)) return true;
    if (!(frame & PDA_FRAME_BARE)) pda_release_cell(run, frame);
    refuse_with_fault(run, push, fault);
    return false;
}

/* Makes it the running frame. It has no state yet. */
static void insert_frame(pda_run *run, uint32_t place, uint32_t frame) {
    pda_record *self = run->self;
    self->depth++;
    for (uint32_t i = place; i <= self->depth; i++) pda_swap_frames(&self->frames[i], &frame);
    if (place < self->depth && pda_has_anchors(run)) pda_anchors_inserted(run, place);
    run->frame = place;
}

static void land(pda_run *run, const pda_message *push, const pda_state *state, pda_value *values) {
    uint32_t frame = 0;
    bool has_room = run->self->depth < pda_character_of(run)->stack;
    if (!has_room || !make_frame(run, push, state, values, &frame)) {
        refuse_with_fault(run, push, has_room ? PDA_FAULT_POOL_FULL : PDA_FAULT_STACK_FULL);
        return;
    }
    if (push->code && !link_call(run, push, frame)) return;
    insert_frame(run, place_for(run, state), frame);
    if (push->code) {
        pda_tray pending = pda_pending_of(run);
        pda_tray_at(&pending, pending.count - 1)->callee = (uint8_t)run->frame;
    }
    PDA_TRACE(run, push->site, .kind = PDA_STEP_PUSH, .state = push->id, .sender = push->sender,
              .time = push->given ? PDA_TICKS(pda_whole_ticks(values[0])) : 0);
    run->given = values;
    run->input = PDA_NO_INPUT;
    if (state->start)
        pda_call_code(run, state->start);
    else
        pda_run_become(run, state->leaf);
}

void pda_push_frame(pda_run *run, pda_message *push, pda_value *values) {
    const pda_state *state = &run->tables->states[push->id];
    if (!pda_in_range(state->bearers, run->self->character)) {
        refuse(run, push, PDA_WHY_UNFIT, 0);
        return;
    }
    if (is_refused_as_immune(run, push)) return;
    prepare(run, push, state, values);
    if (state->flags & PDA_STATE_WATCHED && !passes_incoming(run, push, values)) return;
    if (push->given && values[0] <= 0) {
        refuse(run, push, PDA_WHY_NO_TIME, 0);
        return;
    }
    if (state->stacking != PDA_INDEPENDENT && !passes_stacking(run, push, state, values)) return;
    if (state->channel && channel_is_busy(run, state->channel, UINT32_MAX))
        wait_in_line(run, push, values);
    else
        land(run, push, state, values);
}

bool pda_release_waiting(pda_run *run) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind != PDA_MESSAGE_PUSH) continue;
        const pda_state *state = &run->tables->states[work->id];
        if (channel_is_busy(run, state->channel, 0)) continue;
        pda_parcel push;
        pda_take_pending(run, i, &push);
        if (!is_refused_as_immune(run, &push.message)) land(run, &push.message, state, push.values);
        return true;
    }
    return false;
}
