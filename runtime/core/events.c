/* What the game is told: events after the tick, and the trace during it. Workers collect events as they come, and each
 * wave's are then put in slot order. */
#include "core.h"

static const char *file_of(const pda_tables *tables, uint32_t site) {
    return site ? tables->files[tables->sites[site].file] : "";
}

void pda_trace(pda_run *run, pda_step step, uint32_t site) {
    const pda_world *world = pda_world_of(run);
    step.tick = run->clock - 1;
    step.wave = world->wave;
    step.entity = pda_run_self(run);
    step.file = file_of(run->tables, site);
    step.line = run->tables->sites[site].line;
    step.column = run->tables->sites[site].column;
    world->trace(world->trace_user, &step);
}

void pda_trace_transition(pda_run *run, pda_step_kind kind, uint32_t site, pda_why why, pda_id other) {
    pda_id state = run->frame ? run->self->frames[run->frame] & PDA_FRAME_STATE : PDA_NONE;
    pda_trace(run, (pda_step){.kind = kind, .state = state, .why = why, .other = other}, site);
}

static pda_event finished(const pda_world *world, const pda_message *raw, const pda_value *values) {
    return (pda_event){.tick = world->clock - 1,
                       .entity = raw->sender,
                       .kind = (pda_event_kind)raw->kind,
                       .id = raw->id,
                       .reason = (pda_reason)raw->given,
                       .line = world->tables->sites[raw->site].line,
                       .file = file_of(world->tables, raw->site),
                       .instance = (uint64_t)raw->target,
                       .arguments = values};
}

void pda_emit(pda_run *run, pda_message event, uint32_t count, const pda_value *values) {
    pda_worker *worker = pda_worker_of(run);
    if (worker->muted) return;
    event.sender = pda_run_self(run);
    if (PDA_UNLIKELY(run->tracing)) {
        pda_event traced = finished(worker->world, &event, values);
        pda_trace(run, (pda_step){.kind = PDA_STEP_EVENT, .event = &traced}, event.site);
    }
    if (worker->events.count == worker->world->def.max_events) {
        worker->lost_events = true;
        return;
    }
    pda_message *raw = pda_tray_at(&worker->events, worker->events.count++);
    *raw = event;
    pda_copy_values(pda_values(raw), values, count);
}

void pda_report_fault(pda_run *run, pda_fault fault, uint32_t site) {
    pda_worker_of(run)->faults++;
    pda_emit(run, (pda_message){.kind = PDA_EVENT_FAULT, .id = fault, .site = site}, 0, NULL);
}

void pda_run_act(pda_run *run, pda_value action, pda_value site, uint32_t count, const pda_value *values) {
    pda_emit(run, (pda_message){.kind = PDA_EVENT_ACTION, .id = (uint32_t)action, .site = (uint32_t)site}, count,
             values);
}

/* The events of the game's spawns, writes and imports since the last tick are told with this one. */
void pda_begin_events(pda_world *world) {
    world->event_count = 0;
    world->events_overflowed = false;
    for (uint32_t index = 0; index < world->worker_count; index++) {
        pda_worker *worker = &world->workers[index];
        worker->events.count -= worker->events_joined;
        for (uint32_t i = 0; i < worker->events.count; i++)
            pda_copy_message(pda_tray_at(&worker->events, i), pda_tray_at(&worker->events, worker->events_joined + i),
                             worker->events.stride);
        worker->events_joined = 0;
    }
}

void pda_join_events(pda_world *world) {
    uint32_t room = world->def.max_events;
    world->key_count = 0;
    for (uint32_t index = 0; index < world->worker_count; index++) {
        pda_worker *worker = &world->workers[index];
        for (; worker->events_joined < worker->events.count; worker->events_joined++) {
            uint64_t slot = pda_slot(pda_tray_at(&worker->events, worker->events_joined)->sender);
            world->keys[world->key_count++] = slot << 32 | (index * room + worker->events_joined);
        }
        world->events_overflowed |= worker->lost_events;
        worker->lost_events = false;
    }
    pda_sort_keys(world, world->capacity);
    world->events_overflowed |= world->key_count > room - world->event_count;
    for (uint32_t i = 0; i < world->key_count && world->event_count < room; i++) {
        pda_message *raw = pda_tray_at(&world->raw_events, (uint32_t)world->keys[i]);
        world->events[world->event_count++] = finished(world, raw, pda_values(raw));
    }
}

void pda_number_events(pda_world *world) {
    pda_event *events = world->events;
    for (uint32_t i = 0; i < world->event_count; i++)
        events[i].sequence = world->sequences[pda_slot(events[i].entity)]++;
    for (uint32_t i = 0; i < world->event_count; i++) world->sequences[pda_slot(events[i].entity)] = 0;
}

const pda_event *pda_events(const pda_world *world, size_t *count) {
    if (count) *count = world ? world->event_count : 0;
    return world ? world->events : NULL;
}

bool pda_events_overflowed(const pda_world *world) {
    return world && world->events_overflowed;
}
