/* A replica's game must hear of an entity's spawn before all else of it, and of one end for each begin. What it knows
 * is what the replica held, and the events that have been given to it since; the begins and ends of one slot are
 * chained, newest first. */
#include "addons/image/image.h"
#include "form.h"

static const pda_event *newest_of(const pda_desk *desk, pda_entity entity) {
    uint32_t place = desk->slots[pda_slot(entity)].async;
    return place ? &desk->world->events[place - 1] : NULL;
}

static const pda_event *before(const pda_desk *desk, const pda_event *event) {
    uint32_t place = desk->async_before[event - desk->world->events];
    return place ? &desk->world->events[place - 1] : NULL;
}

static void give(pda_desk *desk, pda_event event) {
    pda_world *world = desk->world;
    world->events_overflowed |= world->event_count == world->def.max_events;
    if (world->events_overflowed) return;
    pda_value *arguments = pda_values(pda_tray_at(&world->raw_events, world->event_count));
    pda_copy_values(arguments, event.arguments, pda_argument_count(world->tables, &event));
    event.arguments = arguments;
    event.file = "";
    pda_slot_events *slot = &desk->slots[pda_slot(event.entity)];
    const pda_event *last = slot->any ? &world->events[slot->any - 1] : &(pda_event){0};
    event.sequence = last->entity == event.entity && last->tick == event.tick ? last->sequence + 1 : 0;
    desk->async_before[world->event_count] = slot->async;
    world->events[world->event_count++] = event;
    slot->any = world->event_count;
    if (event.kind == PDA_EVENT_BEGIN || event.kind == PDA_EVENT_END) slot->async = slot->any;
    if (event.kind == PDA_EVENT_SPAWN || event.kind == PDA_EVENT_DESPAWN) slot->life = slot->any;
}

/* The spawn of the entity that the game takes to be in this one's slot. Its `entity` is PDA_NONE if there is none. */
static pda_event occupant(const pda_desk *desk, pda_entity entity) {
    uint32_t life = desk->slots[pda_slot(entity)].life;
    if (life)
        return desk->world->events[life - 1].kind == PDA_EVENT_SPAWN ? desk->world->events[life - 1] : (pda_event){0};
    pda_parts held = pda_parts_in_world(desk->world, pda_slot(entity));
    if (!held.record || pda_is_fresh(held.record)) return (pda_event){0};
    return (pda_event){.entity = held.entity, .id = held.record->character};
}

static bool runs(const pda_world *world, const pda_parts *parts, const pda_event *action) {
    pda_tray pending = pda_tray_of(world, parts);
    for (uint32_t i = 0; parts->entity == action->entity && i < pending.count; i++) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind == PDA_MESSAGE_ASYNC && (uint64_t)work->target == action->instance) return true;
    }
    return false;
}

static bool is_open(const pda_desk *desk, const pda_event *action) {
    for (const pda_event *event = newest_of(desk, action->entity); event; event = before(desk, event))
        if (event->entity == action->entity && event->instance == action->instance)
            return event->kind == PDA_EVENT_BEGIN;
    pda_parts held = pda_parts_in_world(desk->world, pda_slot(action->entity));
    return runs(desk->world, &held, action);
}

static pda_event begin_of(pda_entity entity, pda_message *work, uint32_t tick) {
    return (pda_event){.tick = tick,
                       .entity = entity,
                       .kind = PDA_EVENT_BEGIN,
                       .id = work->id,
                       .instance = (uint64_t)work->target,
                       .arguments = pda_values(work)};
}

static void end_unless_running(pda_desk *desk, pda_event action, const pda_parts *next, uint32_t tick) {
    if (runs(desk->world, next, &action) || !is_open(desk, &action)) return;
    action.tick = tick;
    action.kind = PDA_EVENT_END;
    action.reason = PDA_REMOVED;
    give(desk, action);
}

static void end_actions(pda_desk *desk, pda_entity entity, const pda_parts *next, uint32_t tick) {
    pda_parts held = pda_parts_in_world(desk->world, pda_slot(entity));
    pda_tray pending = pda_tray_of(desk->world, &held);
    for (uint32_t i = 0; held.entity == entity && i < pending.count; i++)
        if (pda_tray_at(&pending, i)->kind == PDA_MESSAGE_ASYNC)
            end_unless_running(desk, begin_of(entity, pda_tray_at(&pending, i), tick), next, tick);
    for (const pda_event *event = newest_of(desk, entity); event; event = before(desk, event))
        if (event->entity == entity && event->kind == PDA_EVENT_BEGIN) end_unless_running(desk, *event, next, tick);
}

/* With no `place`, the sender has not said where it went, and it is left where the replica last had it. */
static void dismiss(pda_desk *desk, pda_event spawn, uint32_t tick, const pda_value *place) {
    if (!spawn.entity) return;
    end_actions(desk, spawn.entity, &(pda_parts){0}, tick);
    const pda_tables *tables = desk->world->tables;
    const pda_character *character = &tables->characters[spawn.id];
    pda_parts held = pda_parts_in_world(desk->world, pda_slot(spawn.entity));
    pda_value last[PDA_AXES] = {0};
    for (uint32_t i = 0; held.entity == spawn.entity && i < character->position.count; i++) {
        pda_id axis = tables->ids[character->position.first + i];
        last[i] = PDA_ATTRIBUTE(held.record, tables->attributes[character->attributes.first + axis].word);
    }
    give(desk, (pda_event){.tick = tick,
                           .entity = spawn.entity,
                           .kind = PDA_EVENT_DESPAWN,
                           .id = spawn.id,
                           .arguments = place ? place : last});
}

void pda_admit_event(pda_desk *desk, const pda_event *event) {
    pda_event known = occupant(desk, event->entity);
    if (event->kind != PDA_EVENT_FAULT && (known.entity == event->entity) == (event->kind == PDA_EVENT_SPAWN)) return;
    if (event->kind == PDA_EVENT_SPAWN) dismiss(desk, known, event->tick, NULL);
    if (event->kind == PDA_EVENT_DESPAWN) {
        dismiss(desk, known, event->tick, event->id == known.id ? event->arguments : NULL);
        return;
    }
    if ((event->kind != PDA_EVENT_BEGIN && event->kind != PDA_EVENT_END) ||
        is_open(desk, event) == (event->kind == PDA_EVENT_END))
        give(desk, *event);
}

void pda_mend_events(pda_desk *desk, const pda_parts *next, uint32_t tick) {
    pda_event known = occupant(desk, next->entity);
    if (known.entity != next->entity) dismiss(desk, known, tick, NULL);
    if (!next->record || pda_is_fresh(next->record)) return;
    if (known.entity != next->entity)
        give(desk,
             (pda_event){.tick = tick, .entity = next->entity, .kind = PDA_EVENT_SPAWN, .id = next->record->character});
    end_actions(desk, next->entity, next, tick);
    pda_tray pending = pda_tray_of(desk->world, next);
    for (uint32_t i = 0; i < pending.count; i++) {
        pda_event begin = begin_of(next->entity, pda_tray_at(&pending, i), tick);
        if (pda_tray_at(&pending, i)->kind == PDA_MESSAGE_ASYNC && !is_open(desk, &begin)) give(desk, begin);
    }
}
