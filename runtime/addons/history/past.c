/* Reads the past where it lies in the log. */
#include "addons/image/image.h"
#include "ring.h"

pda_parts pda_parts_then(const pda_history *history, uint32_t slot, uint32_t tick_count) {
    pda_entry *oldest = NULL;
    for (pda_link link = history->newest[slot]; link.after > tick_count; link = oldest->older)
        oldest = pda_entry_at(history, link);
    return oldest ? pda_parts_in_image(history->world, slot, oldest->image) : pda_parts_in_world(history->world, slot);
}

/* The tables' code finds an entity's handle and its page through the world, so for a moment those are the old ones. */
static pda_value read_modified(pda_world *world, pda_parts then, uint32_t tick_count, uint32_t place) {
    pda_run *run = &world->reader->run;
    uint32_t slot = pda_slot(then.entity), generation = world->generations[slot];
    pda_pool spills = world->spills;
    run->self = then.record;
    run->slot = slot;
    run->clock = tick_count;
    run->frame = 0;
    world->generations[slot] = pda_high(then.entity);
    world->spills.pages = then.spill;
    world->spills.page_bytes = 0;
    pda_value value = pda_read_attribute(run, place);
    world->spills = spills;
    world->generations[slot] = generation;
    return value;
}

static pda_status read_past(pda_history *history, uint32_t tick_count, pda_entity entity, pda_id key, bool modified,
                            pda_value *value) {
    if (value) *value = 0;
    if (!history || !value) return PDA_BAD_ARGUMENT;
    pda_world *world = history->world;
    const pda_tables *tables = world->tables;
    if (world->busy) return PDA_BUSY;
    if (!pda_span_from(history, tick_count)) return PDA_TICK_NOT_KEPT;
    if (pda_slot(entity) >= world->capacity) return PDA_STALE_ENTITY;
    pda_parts then = pda_parts_then(history, pda_slot(entity), tick_count);
    if (!then.record || then.entity != entity) return PDA_STALE_ENTITY;
    if (key >= tables->kinds[PDA_KIND_ATTRIBUTE].count) return PDA_BAD_ID;
    int place = pda_find_attribute(tables, then.record->character, key);
    if (place < 0) return PDA_NOT_IN_CHARACTER;
    const pda_attribute *attribute =
        &tables->attributes[tables->characters[then.record->character].attributes.first + (uint32_t)place];
    if (attribute->size) return PDA_BAD_VALUE;
    *value = modified ? read_modified(world, then, tick_count, (uint32_t)place)
                      : PDA_ATTRIBUTE(then.record, attribute->word);
    return PDA_OK;
}

pda_status pda_history_get(pda_history *history, uint32_t tick_count, pda_entity entity, pda_id attribute,
                           pda_value *value) {
    return read_past(history, tick_count, entity, attribute, true, value);
}

pda_status pda_history_get_base(pda_history *history, uint32_t tick_count, pda_entity entity, pda_id attribute,
                                pda_value *value) {
    return read_past(history, tick_count, entity, attribute, false, value);
}
