/* Queued and pending entries that belong to a frame, or to one of its states: they follow it as the stack shifts, and
 * end when it does. */
#include "core.h"

static void shift(pda_tray tray, uint32_t first, uint32_t from_place, int by) {
    for (uint32_t i = first; i < tray.count; i++) {
        pda_message *entry = pda_tray_at(&tray, i);
        if (entry->frame >= from_place) entry->frame = (uint8_t)(entry->frame + by);
        if (entry->callee >= from_place) entry->callee = (uint8_t)(entry->callee + by);
    }
}

void pda_anchors_inserted(pda_run *run, uint32_t place) {
    pda_worker *worker = pda_worker_of(run);
    shift(worker->queue, worker->queue_head, place, 1);
    shift(pda_pending_of(run), 0, place, 1);
}

static void return_from(pda_run *run, uint32_t place, bool succeeded) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        if (pda_tray_at(&pending, i)->callee != place) continue;
        pda_parcel call;
        pda_take_pending(run, i, &call);
        pda_return_to(run, &call.message, succeeded);
        return;
    }
}

/* Only altered code from a file leaves any: a state's exit ends what it owns. */
static void drop_orphans(pda_run *run, uint32_t place) {
    pda_tray pending = pda_pending_of(run);
    pda_parcel orphan;
    for (uint32_t i = pending.count; i-- > 0;)
        if (pda_tray_at(&pending, i)->frame == place) pda_take_pending(run, i, &orphan);
}

void pda_anchors_removed(pda_run *run, uint32_t place, bool succeeded) {
    pda_worker *worker = pda_worker_of(run);
    drop_orphans(run, place);
    for (uint32_t i = worker->queue.count; i-- > worker->queue_head;)
        if (pda_tray_at(&worker->queue, i)->frame == place) pda_tray_remove(&worker->queue, i);
    return_from(run, place, succeeded);
    shift(worker->queue, worker->queue_head, place + 1, -1);
    shift(pda_pending_of(run), 0, place + 1, -1);
}

/* Whether it is the running frame's, and either at that level or, with PDA_NO_LEVEL, returns to that code. */
static bool is_abandoned(const pda_run *run, const pda_message *entry, uint32_t level, pda_code code) {
    if (entry->frame != run->frame || entry->level == PDA_NO_LEVEL || entry->kind == PDA_MESSAGE_ASYNC) return false;
    return level == PDA_NO_LEVEL ? entry->code == code : entry->level == level;
}

static void abandon(pda_run *run, uint32_t level, pda_code code) {
    pda_worker *worker = pda_worker_of(run);
    for (uint32_t i = worker->queue.count; i-- > worker->queue_head;)
        if (is_abandoned(run, pda_tray_at(&worker->queue, i), level, code)) pda_tray_remove(&worker->queue, i);
    for (uint32_t i = pda_pending_of(run).count; i-- > 0;) {
        pda_tray pending = pda_pending_of(run);
        if (!is_abandoned(run, pda_tray_at(&pending, i), level, code)) continue;
        pda_parcel work;
        pda_take_pending(run, i, &work);
        if (!work.message.callee) continue;
        pda_enqueue(run, &(pda_message){.kind = PDA_MESSAGE_CANCEL,
                                        .frame = work.message.callee,
                                        .level = PDA_NO_LEVEL,
                                        .code = work.message.code,
                                        .site = work.message.site});
    }
}

void pda_anchors_abandon(pda_run *run, uint32_t level) {
    abandon(run, level, 0);
}

void pda_run_abandon(pda_run *run, pda_value resume) {
    abandon(run, PDA_NO_LEVEL, (pda_code)resume);
}

void pda_anchors_end(pda_run *run, uint32_t level, pda_reason reason) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count;) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->frame != run->frame || work->level != level) {
            i++;
            continue;
        }
        pda_parcel async;
        pda_take_pending(run, i, &async);
        pda_end_async(run, &async, reason);
        pending.count--;
    }
}

void pda_anchors_suspend(pda_run *run, uint32_t place, bool suspended) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        pda_message *work = pda_tray_at(&pending, i);
        if (work->kind != PDA_MESSAGE_RESUME || work->frame != place) continue;
        work->due = suspended ? PDA_NOT_DUE : run->clock + 1;
        if (!suspended) pda_wake_in(run, 1);
    }
}
