/* After each item an entity settles: it runs its queue, clamps, fires a watch, and repeats until nothing is left.
 *
 * An item that runs away loses what it had queued, fires no more watches, and its loops fail. What follows from that,
 * such as a script's `done`, gets as many steps again. */
#include "fall.h"

void pda_perform(pda_run *run, pda_message *message, pda_value *values) {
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

bool pda_count_step(pda_run *run, uint32_t site) {
    pda_worker *worker = pda_worker_of(run);
    if (PDA_LIKELY(++worker->steps <= PDA_STEP_LIMIT)) return true;
    if (worker->steps == PDA_STEP_LIMIT + 1) {
        pda_report_fault(run, PDA_FAULT_RUNAWAY, site);
        pda_thin_queue(run);
    }
    return false;
}

static void run_queue(pda_run *run) {
    pda_worker *worker = pda_worker_of(run);
    while (!pda_queue_is_empty(worker) && !(run->unsettled & PDA_DESPAWNING)) {
        if (!pda_count_step(run, pda_tray_at(&worker->queue, worker->queue_head)->site) &&
            (worker->steps > 2 * PDA_STEP_LIMIT || pda_queue_is_empty(worker)))
            break;
        pda_message *entry = pda_dequeue(run);
        pda_perform(run, entry, pda_values(entry));
    }
    worker->queue_head = worker->queue.count = 0;
    run->unsettled &= ~(uint32_t)PDA_QUEUED;
}

/* A watch's code counts its own firing, as pda_run_round, so that the fault can name it. */
static void check_watches(pda_run *run) {
    if (pda_character_of(run)->moving.count) pda_clamp_to_moved_bounds(run);
    run->unsettled &= ~(uint32_t)PDA_STIRRED;
    if (!run->tables->watch_input || pda_worker_of(run)->steps > PDA_STEP_LIMIT) return;
    if (pda_fall_inline(run, run->tables->watch_input)) pda_run_stir(run);
}

void pda_settle(pda_run *run) {
    pda_record *self = run->self;
    pda_worker *worker = pda_worker_of(run);
    if (self->flags & PDA_RECORD_RESTLESS) pda_run_stir(run);
    while (run->unsettled & ~(uint32_t)PDA_WAKES_SOONER) {
        if (run->unsettled & PDA_DESPAWNING)
            pda_end_entity(run);
        else if (run->unsettled & PDA_QUEUED)
            run_queue(run);
        else if (!(run->unsettled & PDA_CHANNEL_FREED))
            check_watches(run);
        else if (!pda_release_waiting(run))
            run->unsettled &= ~(uint32_t)PDA_CHANNEL_FREED;
    }
    if (run->unsettled) pda_mark(pda_bucket(worker->world, self->wake), run->slot);
    self->flags =
        (uint8_t)((self->flags & ~PDA_RECORD_RESTLESS) | (worker->steps > PDA_STEP_LIMIT) * PDA_RECORD_RESTLESS);
    run->unsettled = worker->steps = 0;
}
