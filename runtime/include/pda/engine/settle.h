/* After each item an entity settles: it runs its queue, clamps, fires a watch, and repeats until nothing is left.
 *
 * An item that runs away loses what it had queued, fires no more watches, and its loops fail. What follows from that,
 * such as a script's `done`, gets as many steps again. */
#ifndef PDA_ENGINE_SETTLE_H
#define PDA_ENGINE_SETTLE_H

#include "fall.h"
#include "push.h"

PDA_HOT void pda_perform(pda_run *run, pda_message *message, pda_value *values) {
    switch ((pda_message_kind)message->kind) {
    case PDA_MESSAGE_INPUT: pda_receive(run, message->id, values, message->sender); break;
    case PDA_MESSAGE_PUSH: pda_push_frame(run, message, values); break;
    case PDA_MESSAGE_REMOVE:
    case PDA_MESSAGE_REMOVE_WORDS: pda_remove_frames(run, message, values); break;
    case PDA_MESSAGE_DESPAWN: pda_run_despawn(run); break;
    case PDA_MESSAGE_CANCEL: pda_end_frame(run, message->frame, PDA_REMOVED); break;
    case PDA_MESSAGE_EXPIRE: pda_expire(run, message->frame); break;
    case PDA_MESSAGE_TIMER: pda_fire_timer(run, message->frame, message->id, values[0]); break;
    case PDA_MESSAGE_RESUME: pda_resume_script(run, message); break;
    default: break;
    }
}

PDA_HOT void pda_run_away(pda_run *run, uint32_t site) {
    pda_report_fault(run, PDA_FAULT_RUNAWAY, site);
    pda_thin_queue(run);
    pda_run_stir(run); /* so that it settles, and is found to be restless */
}

/* An entry stays where it is until the next is taken. */
static void pda_drain_queue(pda_run *run) {
    pda_worker *worker = pda_worker_of(run);
    while (!pda_queue_is_empty(worker) && !(run->unsettled & PDA_DESPAWNING)) {
        if (!pda_run_round(run, pda_tray_at(&worker->queue, worker->queue_head)->site) &&
            (run->steps > 2 * PDA_STEP_LIMIT || pda_queue_is_empty(worker)))
            break;
        if (worker->queue_head >= PDA_QUEUE_LIMIT + pda_tables_of(run)->shape.queue_reserve) pda_compact_queue(worker);
        pda_message *entry = pda_tray_at(&worker->queue, worker->queue_head++);
        if (pda_queue_is_empty(worker)) run->unsettled &= ~(uint32_t)PDA_QUEUED;
        pda_perform(run, entry, pda_values(entry));
    }
    worker->queue_head = worker->queue.count = 0;
    run->unsettled &= ~(uint32_t)PDA_QUEUED;
}

/* What comes ahead of bounds and watches. */
static PDA_NOINLINE void pda_do_chores(pda_run *run) {
    if (run->unsettled & PDA_DESPAWNING)
        pda_end_entity(run);
    else if (run->unsettled & PDA_QUEUED)
        pda_drain_queue(run);
    else if (!pda_release_waiting(run))
        run->unsettled &= ~(uint32_t)PDA_CHANNEL_FREED;
}

/* A watch's code counts its own firing, so that the fault can name it. */
static PDA_INLINE void pda_check_watches(pda_run *run) {
    if (pda_uses.moving_bounds && pda_character_of(run)->moving.count) pda_clamp_to_moved_bounds(run);
    run->unsettled &= ~(uint32_t)PDA_STIRRED;
    if (!pda_tables_of(run)->watch_input || run->steps > PDA_STEP_LIMIT) return;
    if (pda_fall_inline(run, pda_tables_of(run)->watch_input)) pda_run_stir(run);
}

PDA_HOT PDA_NOINLINE void pda_settle(pda_run *run) {
    if (PDA_UNLIKELY(run->self->flags & PDA_RECORD_RESTLESS)) {
        run->self->flags &= (uint8_t)~PDA_RECORD_RESTLESS;
        pda_run_stir(run);
    }
    do {
        if (run->unsettled & (PDA_DESPAWNING | PDA_QUEUED | PDA_CHANNEL_FREED))
            pda_do_chores(run);
        else
            pda_check_watches(run);
    } while (run->unsettled & ~(uint32_t)PDA_REWOUND);
    if (PDA_UNLIKELY(run->steps > PDA_STEP_LIMIT)) run->self->flags |= PDA_RECORD_RESTLESS;
}

#endif
