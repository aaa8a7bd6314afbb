/* What becomes of a push that does not simply land: refusal, `incoming`, restacking, and waiting for a channel. */
#include "core.h"

void pda_refuse_push(pda_run *run, pda_id state, uint32_t site, const pda_message *call, pda_why why, pda_id other) {
    PDA_TRACE(run, site, .kind = PDA_STEP_REFUSED, .state = state, .why = why, .other = other);
    if (call) pda_return_to(run, call, false);
}

void pda_fail_push(pda_run *run, pda_id state, uint32_t site, const pda_message *call, pda_fault fault) {
    pda_report_fault(run, fault, site ? site : run->tables->states[state].site);
    pda_refuse_push(run, state, site, call, PDA_WHY_NO_ROOM, 0);
}

/* Gives whether it was still there. */
static bool take_marker(pda_worker *worker, pda_message *call) {
    for (uint32_t i = worker->queue_head; i < worker->queue.count; i++) {
        const pda_message *entry = pda_tray_at(&worker->queue, i);
        if (entry->kind != PDA_MESSAGE_RESUME || !entry->id) continue;
        call->frame = entry->frame;
        pda_tray_remove(&worker->queue, i);
        return true;
    }
    return false;
}

/* An `incoming` transition may pop frames. So meanwhile a call has a marker in the queue, where it follows its script
 * or is dropped with it. */
bool pda_offer_incoming(pda_run *run, uint32_t site, pda_message *call) {
    pda_id state = run->input;
    if (call)
        pda_enqueue(
            run,
            &(pda_message){
                .kind = PDA_MESSAGE_RESUME, .id = 1, .frame = call->frame, .level = call->level, .code = call->code});
    bool intercepted = pda_fall(run, run->tables->incoming_input);
    if (call && !take_marker(pda_worker_of(run), call)) return false;
    if (intercepted) pda_refuse_push(run, state, site, call, PDA_WHY_INTERCEPTED, 0);
    return !intercepted;
}

static void renew(pda_run *run, const pda_state *state, int64_t ticks) {
    uint32_t frame = run->self->frames[run->frame];
    pda_frame *cell = pda_frame_of(run, frame);
    cell->source = run->sender;
    cell->deadline = ticks == PDA_NEVER ? PDA_UNTIMED : pda_later(pda_frame_clock(run, frame, cell), ticks);
    if (ticks != PDA_NEVER) pda_wake_in(run, ticks);
    if (state->flags & PDA_STATE_SPANNED) cell->words[state->span_word] = run->given[0];
    if (state->bind) pda_call_code(run, state->bind);
}

void pda_restack(pda_run *run, pda_id id, bool timed, uint32_t site) {
    const pda_state *state = &run->tables->states[id];
    uint32_t frame = run->self->frames[run->frame];
    int64_t ticks = timed ? pda_whole_ticks(run->given[0]) : PDA_NEVER;
    if (state->stacking == PDA_EXTEND) ticks = pda_add(ticks, pda_ticks_left(run, frame));
    if (state->stacking != PDA_LONGEST || ticks > pda_ticks_left(run, frame)) renew(run, state, ticks);
    if (state->max_stacks > 1 && pda_stacks_of(run, frame) < state->max_stacks)
        pda_frame_of(run, frame)->words[state->stacks_word - 1] += PDA_ONE;
    run->unsettled |= pda_state_of(run, frame)->flags & PDA_STATE_STIRS;
    PDA_TRACE(run, site, .kind = PDA_STEP_RESTACK, .state = id, .sender = run->sender, .time = pda_run_time_left(run),
              .other = pda_stacks_of(run, frame));
    pda_code restart = pda_state_of(run, frame)->restart;
    if (restart) pda_call_code(run, restart);
}

bool pda_channel_is_busy(pda_run *run, uint32_t channel, uint32_t ahead) {
    for (uint32_t place = 1; place <= run->self->depth; place++)
        if (pda_top_of(run, run->self->frames[place])->channel == channel) return true;
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count && i < ahead; i++) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind == PDA_MESSAGE_PUSH && run->tables->states[work->id].channel == channel) return true;
    }
    return false;
}

void pda_wait_in_line(pda_run *run, const pda_message *push, const pda_value *values) {
    pda_fault fault;
    if (pda_try_pending(run, push, pda_push_words(run, push->id), values, &fault))
        PDA_TRACE(run, push->site, .kind = PDA_STEP_WAITING, .state = push->id, .sender = push->sender);
    else
        pda_fail_push(run, push->id, push->site, push, fault);
}

bool pda_release_waiting(pda_run *run) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind != PDA_MESSAGE_PUSH || pda_channel_is_busy(run, run->tables->states[work->id].channel, 0))
            continue;
        pda_parcel push;
        pda_take_pending(run, i, &push);
        pda_push_any(run, &push.message, push.values, true);
        return true;
    }
    return false;
}

bool pda_link_call(pda_run *run, const pda_message *call, uint32_t frame) {
    pda_message link = {.kind = PDA_MESSAGE_CALL,
                        .site = call->site,
                        .due = PDA_NOT_DUE,
                        .code = call->code,
                        .frame = call->frame,
                        .level = call->level};
    pda_fault fault;
    if (pda_try_pending(run, &link, 0, NULL, &fault)) return true;
    if (!(frame & PDA_FRAME_BARE)) pda_release_cell(run, frame);
    pda_fail_push(run, call->id, call->site, call, fault);
    return false;
}
