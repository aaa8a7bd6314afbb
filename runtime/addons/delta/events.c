/* A delta's events. Each begins with a byte: its kind, its reason, and whether its tick and its entity differ from
 * those of the one before. */
#include "form.h"

enum { KIND_MASK = 7, REASON_SHIFT = 3, REASON_MASK = 3, NEW_TICK = 32, NEW_ENTITY = 64 };

static bool has_instance(const pda_event *event) {
    return event->kind == PDA_EVENT_BEGIN || event->kind == PDA_EVENT_END;
}

static bool passes(const pda_tables *tables, const pda_filter *filter, const pda_event *event) {
    if (filter && filter->is_client && event->kind <= PDA_EVENT_END &&
        pda_decl_of(tables, PDA_KIND_ACTION, event->id)->value == PDA_ONLY_SERVER)
        return false;
    return pda_is_seen(filter, event->entity, event->tick) || pda_is_seen(filter, event->entity, event->tick + 1);
}

static void put_event(pda_writer *writer, const pda_tables *tables, const pda_event *before, const pda_event *event) {
    bool new_tick = event->tick != before->tick, new_entity = event->entity != before->entity;
    pda_put_byte(
        writer, (uint8_t)(event->kind | event->reason << REASON_SHIFT | new_tick * NEW_TICK | new_entity * NEW_ENTITY));
    if (new_tick) pda_put_unsigned(writer, event->tick - before->tick);
    if (new_entity) pda_put_unsigned(writer, pda_slot(event->entity));
    if (new_entity) pda_put_unsigned(writer, pda_high(event->entity) / 2);
    pda_put_unsigned(writer, event->id);
    if (has_instance(event)) {
        pda_put_signed(writer, (int64_t)event->tick - (int64_t)(event->instance >> PDA_INSTANCE_LOW_BITS));
        pda_put_unsigned(writer, pda_instance_rest(event->instance, event->entity));
    }
    pda_put_values(writer, (pda_part){event->arguments, pda_argument_count(tables, event)}, event->tick);
}

uint32_t pda_put_events(pda_writer *writer, const pda_history *history, uint32_t from, uint32_t to,
                        const pda_filter *filter) {
    const pda_event first = {.tick = from}, *before = &first;
    uint32_t count = 0;
    for (uint64_t at = pda_first_event_from(history, from), end = pda_first_event_from(history, to); at < end; at++) {
        const pda_event *event = pda_event_at(&history->events, at);
        if (!passes(history->world->tables, filter, event)) continue;
        put_event(writer, history->world->tables, before, event);
        before = event;
        count++;
    }
    return count;
}

static uint32_t id_count(const pda_tables *tables, uint32_t kind) {
    if (kind <= PDA_EVENT_END) return tables->kinds[PDA_KIND_ACTION].count;
    return kind <= PDA_EVENT_DESPAWN ? tables->characters_count : kind == PDA_EVENT_FAULT ? PDA_FAULT_RUNAWAY + 1 : 0;
}

static void take_arguments(pda_reader *reader, const pda_tables *tables, const pda_event *event, pda_value *values) {
    uint32_t count = pda_argument_count(tables, event);
    reader->failed |= count > tables->shape.event_words;
    pda_take_values(reader, values, count, event->tick);
    for (uint32_t i = 0; i < count && event->kind <= PDA_EVENT_END; i++)
        reader->failed |= !pda_type_has(
            tables, tables->decls[pda_decl_of(tables, PDA_KIND_ACTION, event->id)->members.first + i].type, values[i]);
}

void pda_take_event(pda_reader *reader, const pda_world *world, uint32_t to, pda_event *event, pda_parcel *parcel) {
    uint8_t head = pda_take_byte(reader);
    if (head & NEW_TICK) event->tick += pda_take_up_to(reader, to - event->tick);
    if (head & NEW_ENTITY) {
        uint32_t slot = pda_take_up_to(reader, world->capacity - 1);
        event->entity = pda_pack(pda_take_up_to(reader, INT32_MAX / 2) * 2 + 1, slot);
    }
    event->id = pda_take_up_to(reader, UINT32_MAX);
    reader->failed |= event->tick >= to || !event->entity || event->id >= id_count(world->tables, head & KIND_MASK);
    if (reader->failed) return;
    event->kind = (pda_event_kind)(head & KIND_MASK);
    event->reason = (pda_reason)(head >> REASON_SHIFT & REASON_MASK);
    event->instance = 0;
    if (has_instance(event)) {
        event->instance = (event->tick - (uint64_t)pda_take_signed(reader)) << PDA_INSTANCE_LOW_BITS;
        event->instance |= pda_instance_rest(pda_take_unsigned(reader), event->entity);
    }
    event->arguments = parcel->values;
    take_arguments(reader, world->tables, event, parcel->values);
}
