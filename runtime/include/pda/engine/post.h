/* Puts a message into the own queue or the worker's outbox. */
#ifndef PDA_ENGINE_POST_H
#define PDA_ENGINE_POST_H

#include "run.h"

enum { PDA_POST_AHEAD = 8 * PDA_LINE };

/* An even generation names nobody. */
static PDA_INLINE bool pda_has_outbox_room(pda_worker *worker, pda_entity target) {
    if (PDA_UNLIKELY(worker->muted || !(pda_high(target) & 1) || pda_slot(target) >= worker->world->capacity))
        return false;
    if (PDA_UNLIKELY(worker->outbox.count == worker->world->outbox_room)) pda_trim_outbox(worker);
    return true;
}

/* Gives the place of a message, to be filled in there: copying one that has just been put together stalls the
 * processor. NULL if it goes nowhere. */
static PDA_INLINE pda_message *pda_post(pda_run *run, pda_message_kind kind, pda_entity target, uint32_t site) {
    pda_worker *worker = pda_worker_of(run);
    bool own = target == PDA_OWN_QUEUE;
    if (own ? !pda_has_queue_room(run, site) : !pda_has_outbox_room(worker, target)) return NULL;
    pda_tray *tray = own ? &worker->queue : &worker->outbox;
    pda_message *posted = pda_message_at(run, tray, tray->count++);
    if (!own) PDA_PREFETCH((char *)posted + PDA_POST_AHEAD);
    if (own) run->unsettled |= PDA_QUEUED;
    *posted = (pda_message){.kind = (uint8_t)kind, .target = target, .site = site, .level = PDA_NO_LEVEL};
    posted->from = own ? 0 : run->slot;
    return posted;
}

#endif
