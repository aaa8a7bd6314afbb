/* Work that outlasts an item: delayed sends, running async actions, waiting pushes and scripts' calls. */
#include "core.h"

enum { INSTANCE_BITS = 9, SLOT_BITS = 24 };

static pda_pending *page_of(pda_run *run) {
    return (pda_pending *)(void *)pda_page(&pda_world_of(run)->pendings, run->slot);
}

static bool is_counted(const pda_message *work) {
    return work->kind != PDA_MESSAGE_CALL && work->kind != PDA_MESSAGE_RESUME;
}

static bool has_room(pda_run *run, const pda_message *work) {
    pda_pending held = run->self->flags & PDA_RECORD_PENDING ? *page_of(run) : (pda_pending){0};
    if (is_counted(work)) return held.counted < pda_character_of(run)->pending;
    return held.count - held.counted < pda_world_of(run)->pending_room - run->tables->shape.max_pending;
}

bool pda_try_pending(pda_run *run, const pda_message *work, uint32_t count, const pda_value *values, pda_fault *fault) {
    pda_world *world = pda_world_of(run);
    *fault = PDA_FAULT_PENDING_FULL;
    if (!has_room(run, work)) return false;
    *fault = PDA_FAULT_POOL_FULL;
    if (!pda_claim_page(&world->pendings, run->slot)) return false;
    pda_pending *page = page_of(run);
    if (!(run->self->flags & PDA_RECORD_PENDING)) *page = (pda_pending){0};
    run->self->flags |= PDA_RECORD_PENDING;
    pda_tray pending = pda_pending_of(run);
    pda_message *entry = pda_tray_at(&pending, page->count++);
    page->counted += is_counted(work);
    *entry = *work;
    pda_clear_values(pda_values(entry), (pending.stride - sizeof *entry) / sizeof(pda_value));
    pda_copy_values(pda_values(entry), values, count);
    if (work->due != PDA_NOT_DUE) pda_wake_in(run, (int64_t)work->due - run->clock);
    return true;
}

bool pda_add_pending(pda_run *run, const pda_message *work, uint32_t count, const pda_value *values) {
    pda_fault fault;
    if (pda_try_pending(run, work, count, values, &fault)) return true;
    pda_report_fault(run, fault, work->site);
    return false;
}

void pda_take_pending(pda_run *run, uint32_t index, pda_parcel *parcel) {
    pda_tray pending = pda_pending_of(run);
    pda_pending *page = page_of(run);
    pda_copy_message(&parcel->message, pda_tray_at(&pending, index), pending.stride);
    pda_tray_remove(&pending, index);
    page->counted -= is_counted(&parcel->message);
    if (--page->count) return;
    run->self->flags &= (uint8_t)~PDA_RECORD_PENDING;
    pda_release_page(&pda_world_of(run)->pendings, run->slot);
}

void pda_run_delay(pda_run *run, pda_value target, pda_value input, pda_value sender, pda_value time, pda_value site,
                   uint32_t count, const pda_value *values) {
    if (time <= 0 || target == PDA_NONE) {
        pda_run_send(run, target, input, sender, site, count, values);
        return;
    }
    pda_message send = {.kind = PDA_MESSAGE_INPUT,
                        .target = target,
                        .sender = sender,
                        .id = (uint32_t)input,
                        .site = (uint32_t)site,
                        .due = pda_later(run->clock, pda_whole_ticks(time)),
                        .level = PDA_NO_LEVEL};
    pda_add_pending(run, &send, count, values);
}

static bool is_running(pda_run *run, pda_value instance) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++)
        if (pda_tray_at(&pending, i)->kind == PDA_MESSAGE_ASYNC && pda_tray_at(&pending, i)->target == instance)
            return true;
    return false;
}

/* From the tick, the slot and a count, so that a tick which is run again gives the same ones. */
pda_value pda_new_instance(pda_run *run) {
    pda_value *begins = &PDA_ATTRIBUTE(run->self, run->tables->shape.begins_word - 1);
    uint32_t number = pda_high(*begins) == run->clock ? (uint32_t)*begins : 0;
    uint64_t stem = ((uint64_t)run->clock << SLOT_BITS | run->slot) << INSTANCE_BITS;
    pda_value instance;
    do instance = (pda_value)(stem | number++ % (1U << INSTANCE_BITS));
    while (number > 1U << INSTANCE_BITS && is_running(run, instance));
    *begins = pda_pack(run->clock, number);
    return instance;
}

void pda_end_async(pda_run *run, pda_parcel *async, pda_reason reason) {
    const pda_message *begun = &async->message;
    pda_emit(run,
             (pda_message){
                 .kind = PDA_EVENT_END, .target = begun->target, .id = begun->id, .given = reason, .site = begun->site},
             pda_decl_of(run->tables, PDA_KIND_ACTION, begun->id)->members.count, async->values);
}

void pda_run_begin(pda_run *run, pda_value action, pda_value level, pda_value time, pda_value site, uint32_t count,
                   const pda_value *values) {
    pda_message async = {
        .kind = PDA_MESSAGE_ASYNC, .target = pda_new_instance(run), .id = (uint32_t)action, .site = (uint32_t)site};
    async.due = time == PDA_NEVER ? PDA_NOT_DUE : pda_later(run->clock, pda_whole_ticks(time));
    async.frame = level == PDA_ANY ? 0 : (uint8_t)run->frame;
    async.level = level == PDA_ANY ? PDA_NO_LEVEL : (uint8_t)level;
    if (time > 0 && !pda_add_pending(run, &async, count, values)) return;
    pda_message event = {.kind = PDA_EVENT_BEGIN, .target = async.target, .id = async.id, .site = async.site};
    pda_emit(run, event, count, values);
    event.kind = PDA_EVENT_END;
    event.given = PDA_EXPIRED;
    if (time <= 0) pda_emit(run, event, count, values);
}

static void do_work(pda_run *run, pda_parcel *parcel) {
    pda_message *work = &parcel->message;
    if (work->kind == PDA_MESSAGE_ASYNC)
        pda_end_async(run, parcel, work->given ? PDA_REMOVED : PDA_EXPIRED);
    else if (work->kind == PDA_MESSAGE_RESUME || work->target == PDA_OWN_QUEUE)
        pda_perform(run, work, parcel->values);
    else
        pda_run_send(run, work->target, work->id, work->sender, work->site, run->tables->inputs[work->id].parameters,
                     parcel->values);
}

bool pda_run_due_pending(pda_run *run) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        if (pda_tray_at(&pending, i)->due > run->clock) continue;
        pda_parcel parcel;
        pda_take_pending(run, i, &parcel);
        do_work(run, &parcel);
        return true;
    }
    return false;
}
