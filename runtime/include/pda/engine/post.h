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

/* The message is written straight into its place, since reading one back just after writing it stalls. Gives where to
 * write its values. */
static PDA_INLINE pda_value *pda_post(pda_run *run, pda_message message) {
    pda_worker *worker = pda_worker_of(run);
    bool own = message.target == PDA_OWN_QUEUE;
    if (own ? !pda_has_queue_room(run, message.site) : !pda_has_outbox_room(worker, message.target)) return NULL;
    pda_tray *tray = own ? &worker->queue : &worker->outbox;
    pda_message *posted = pda_message_at(run, tray, tray->count++);
    if (!own) PDA_PREFETCH((char *)posted + PDA_POST_AHEAD);
    message.level = PDA_NO_LEVEL;
    message.from = own ? 0 : run->slot;
    *posted = message;
    if (own) run->unsettled |= PDA_QUEUED;
    return pda_values(posted);
}

#endif
