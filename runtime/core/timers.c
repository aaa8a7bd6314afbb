/* A frame's timers and its expiry, on the frame's own clock. */
#include "core.h"

static const pda_timer *timer_of(const pda_run *run, uint32_t frame, pda_value timer) {
    return &run->tables->timers[pda_state_of(run, frame)->timers.first + timer];
}

static PDA_NOINLINE void unqueue_timer(pda_run *run, pda_value timer) {
    pda_worker *worker = pda_worker_of(run);
    for (uint32_t i = worker->queue.count; i-- > worker->queue_head;) {
        const pda_message *entry = pda_tray_at(&worker->queue, i);
        if (entry->kind == PDA_MESSAGE_TIMER && entry->frame == run->frame && entry->id == timer)
            pda_tray_remove(&worker->queue, i);
    }
}

void pda_run_disarm(pda_run *run, pda_value timer) {
    pda_run_words(run)[timer] = PDA_NEVER;
    unqueue_timer(run, timer);
}

static PDA_NOINLINE void queue_timer(pda_run *run, uint32_t frame, pda_value timer, pda_value due) {
    const pda_timer *row = timer_of(run, frame, timer);
    pda_value *values = pda_enqueue(run, &(pda_message){.kind = PDA_MESSAGE_TIMER,
                                                        .id = (uint32_t)timer,
                                                        .given = row->scripted,
                                                        .site = pda_state_of(run, frame)->site,
                                                        .frame = (uint8_t)run->frame,
                                                        .level = (uint8_t)row->level});
    if (values) values[0] = due;
}

void pda_requeue_timer(pda_run *run, uint32_t timer) {
    uint32_t frame = run->self->frames[run->frame];
    pda_frame *cell = pda_frame_of(run, frame);
    pda_value due = cell->words[timer];
    unqueue_timer(run, timer);
    if (frame & PDA_FRAME_SUSPENDED) return;
    if (due > run->clock - cell->skew) {
        pda_wake_in(run, due - (run->clock - cell->skew));
        return;
    }
    cell->words[timer] = PDA_NEVER;
    queue_timer(run, frame, timer, due);
}

void pda_fire_timer(pda_run *run, uint32_t place, uint32_t timer, pda_value due) {
    uint32_t frame = run->self->frames[place];
    bool suspended = frame & PDA_FRAME_SUSPENDED;
    pda_frame_of(run, frame)->words[timer] = suspended ? due : PDA_NEVER;
    if (!suspended) pda_call_back(run, place, timer_of(run, frame, timer)->code, due);
}

int64_t pda_ticks_to_work(pda_run *run, uint32_t frame) {
    const pda_frame *cell = pda_frame_of(run, frame);
    int64_t due = cell->deadline == PDA_UNTIMED ? PDA_NEVER : cell->deadline;
    for (uint32_t i = pda_state_of(run, frame)->timers.count; i-- > 0;) due = pda_min(due, cell->words[i]);
    return due == PDA_NEVER ? due : pda_ticks_until(due, pda_frame_clock(run, frame, cell));
}

void pda_run_retime(pda_run *run, pda_value time) {
    uint32_t frame = run->self->frames[run->frame];
    pda_frame *cell = pda_frame_of(run, frame);
    int64_t ticks = pda_max(pda_whole_ticks(time), 0);
    cell->deadline = pda_later(pda_frame_clock(run, frame, cell), ticks);
    pda_wake_in(run, ticks);
    if (!ticks) pda_enqueue_for_frame(run, PDA_MESSAGE_EXPIRE, run->frame, pda_state_of(run, frame)->site);
}

void pda_run_set_time_left(pda_run *run, pda_value time) {
    if (pda_run_timed(run)) pda_run_retime(run, time);
}

void pda_expire(pda_run *run, uint32_t place) {
    uint32_t frame = run->self->frames[place];
    const pda_frame *cell = pda_frame_of(run, frame);
    if (frame & PDA_FRAME_SUSPENDED || cell->deadline > run->clock - cell->skew) return;
    const pda_state *top = pda_top_of(run, frame);
    if (!(top->flags & PDA_STATE_DECAYS) || pda_stacks_of(run, frame) == 1) {
        pda_end_frame(run, place, PDA_EXPIRED);
        return;
    }
    pda_value *words = pda_frame_of(run, frame)->words;
    words[top->stacks_word - 1] -= PDA_ONE;
    run->frame = place;
    pda_run_retime(run, words[top->span_word]);
    pda_run_stir(run);
    PDA_TRACE(run, 0, .kind = PDA_STEP_RESTACK, .state = top->top, .time = words[top->span_word],
              .other = pda_stacks_of(run, frame), .sender = pda_source_of(run, frame));
}
