/* The own queue of the entity that is being run. It is empty between items, so it belongs to the worker. */
#include "core.h"

/* A script that waits must hear back, and a frame that it has given up must go. */
static bool is_vital(const pda_message *entry) {
    switch (entry->kind) {
    case PDA_MESSAGE_RESUME: return true;
    case PDA_MESSAGE_TIMER: return entry->given;
    case PDA_MESSAGE_CANCEL: return entry->code;
    default: return false;
    }
}

void pda_compact_queue(pda_worker *worker) {
    pda_tray *queue = &worker->queue;
    queue->count -= worker->queue_head;
    for (uint32_t i = 0; i < queue->count; i++)
        pda_copy_message(pda_tray_at(queue, i), pda_tray_at(queue, worker->queue_head + i), queue->stride);
    worker->queue_head = 0;
}

static PDA_NOINLINE bool make_room(pda_run *run, const pda_message *message) {
    pda_worker *worker = pda_worker_of(run);
    uint32_t reserve = run->tables->shape.queue_reserve;

    if (worker->queue.count - worker->queue_head < PDA_QUEUE_LIMIT + (is_vital(message) ? reserve : 0)) return true;
    pda_report_fault(run, PDA_FAULT_QUEUE_FULL, message->site);
    if (message->kind == PDA_MESSAGE_PUSH) pda_return_to(run, message, false);
    return false;
}

pda_value *pda_enqueue(pda_run *run, const pda_message *message) {
    pda_tray *queue = &pda_worker_of(run)->queue;
    if (PDA_UNLIKELY(queue->count >= PDA_QUEUE_LIMIT) && !make_room(run, message)) return NULL;
    pda_message *entry = pda_tray_at(queue, queue->count++);
    *entry = *message;
    run->unsettled |= PDA_QUEUED;
    return pda_values(entry);
}

void pda_enqueue_for_frame(pda_run *run, pda_message_kind kind, uint32_t frame, uint32_t site) {
    pda_enqueue(run,
                &(pda_message){.kind = (uint8_t)kind, .frame = (uint8_t)frame, .level = PDA_NO_LEVEL, .site = site});
}

void pda_thin_queue(pda_run *run) {
    pda_worker *worker = pda_worker_of(run);
    for (uint32_t i = worker->queue.count; i-- > worker->queue_head;) {
        pda_message *entry = pda_tray_at(&worker->queue, i);
        if (entry->kind == PDA_MESSAGE_PUSH && entry->code) {
            entry->kind = PDA_MESSAGE_RESUME;
            entry->given = false;
        }
        if (!is_vital(entry)) pda_tray_remove(&worker->queue, i);
    }
}
