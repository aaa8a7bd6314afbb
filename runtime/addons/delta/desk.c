/* Working memory, and a world's moments and their hashes. */
#include "addons/image/image.h"
#include "core/mix.h"
#include "form.h"

/* More than any part has besides its words and arguments. */
enum { FIXED_VALUES = 16 };

static pda_form carve_form(const pda_world *world, pda_carver *carver) {
    size_t frame_words = (world->layout.record_end + world->layout.cell_bytes) / sizeof(pda_value);
    uint32_t part = FIXED_VALUES + (uint32_t)pda_max((int64_t)frame_words, PDA_MOST_VALUES);
    pda_form form = {.part_room = 2 + world->tables->shape.max_stack + world->pending_room};
    form.value_room = world->tables->shape.attribute_words + form.part_room * part;
    form.starts = pda_carve(carver, form.part_room + 1, sizeof *form.starts);
    form.values = pda_carve(carver, form.value_room, sizeof *form.values);
    return form;
}

static void lay_out(pda_desk *desk, bool for_events, pda_carver *carver) {
    const pda_world *world = desk->world;
    desk->base = carve_form(world, carver);
    desk->next = carve_form(world, carver);
    desk->image = pda_carve(carver, pda_most_image_words(world), sizeof(pda_value));
    if (!for_events) return;
    desk->slots = pda_carve_zeroed(carver, world->capacity, sizeof(pda_slot_events));
    desk->async_before = pda_carve(carver, world->def.max_events, sizeof(uint32_t));
}

size_t pda_desk_bytes(pda_world *world, bool for_events) {
    pda_carver carver = {0};
    lay_out(&(pda_desk){.world = world}, for_events, &carver);
    return (size_t)carver.size;
}

pda_status pda_open_desk(pda_desk *desk, pda_world *world, bool for_events) {
    pda_history *history = pda_history_of(world);
    *desk = (pda_desk){.world = world};
    if (world->busy) return PDA_BUSY;
    if (history && history->desk_memory) {
        desk->memory = history->desk_memory;
        history->desk_memory = NULL;
    } else {
        desk->bytes = pda_desk_bytes(world, for_events);
        desk->memory = world->def.allocator.allocate(world->def.allocator.user, desk->bytes);
    }
    if (!desk->memory) return PDA_NO_MEMORY;
    lay_out(desk, for_events, &(pda_carver){.base = desk->memory});
    return PDA_OK;
}

void pda_close_desk(pda_desk *desk) {
    const pda_allocator *allocator = &desk->world->def.allocator;
    if (desk->bytes)
        allocator->release(allocator->user, desk->memory, desk->bytes);
    else
        pda_history_of(desk->world)->desk_memory = desk->memory;
}

bool pda_find_moment(const pda_world *world, uint32_t tick_count, bool must_be_recorded, pda_moment *moment) {
    *moment = (pda_moment){world, NULL, tick_count, tick_count == PDA_FROM_NOTHING ? 0 : world->def.seed};
    if (tick_count == PDA_FROM_NOTHING || (tick_count == world->clock && !must_be_recorded)) return true;
    moment->history = pda_history_of(world);
    const pda_span *span = pda_span_from(moment->history, tick_count);
    if (span) moment->seed = span->seed;
    return span;
}

pda_parts pda_parts_at(const pda_moment *moment, uint32_t slot) {
    if (moment->tick_count == PDA_FROM_NOTHING) return (pda_parts){.entity = slot};
    return moment->history ? pda_parts_then(moment->history, slot, moment->tick_count)
                           : pda_parts_in_world(moment->world, slot);
}

bool pda_is_seen(const pda_filter *filter, pda_entity entity, uint32_t tick_count) {
    return !filter || !filter->sees || filter->sees(filter->user, entity, tick_count);
}

uint32_t pda_slot_end(const pda_world *world) {
    return (uint32_t)pda_min(world->capacity, (int64_t)world->used_blocks * PDA_BLOCK);
}

/* Most values are 0, so only the others are taken in, each with its place. */
uint64_t pda_hash_form(const pda_form *form) {
    if (!form->part_count) return 0;
    uint64_t hash = (uint64_t)form->entity;
    for (uint32_t i = 0; i < form->starts[form->part_count]; i++)
        if (form->values[i]) hash = pda_mix(hash + i, (uint64_t)form->values[i]);
    return pda_mix(hash, form->part_count);
}

uint64_t pda_hash_moment(pda_desk *desk, const pda_moment *moment, const pda_filter *filter) {
    uint64_t hash = pda_mix(moment->seed, moment->tick_count);
    for (uint32_t slot = 0, end = pda_slot_end(desk->world); slot < end; slot++) {
        pda_parts parts = pda_parts_at(moment, slot);
        if (!parts.record || !pda_is_seen(filter, parts.entity, moment->tick_count)) continue;
        pda_flatten(desk->world, &parts, moment->tick_count, &desk->base);
        hash += pda_hash_form(&desk->base);
    }
    return hash;
}

pda_status pda_hash_seen(pda_world *world, uint32_t tick_count, const pda_filter *filter, uint64_t *hash) {
    pda_desk desk;
    pda_moment moment;
    if (hash) *hash = 0;
    if (!world || !hash) return PDA_BAD_ARGUMENT;
    if (tick_count == PDA_FROM_NOTHING || !pda_find_moment(world, tick_count, false, &moment)) return PDA_TICK_NOT_KEPT;
    pda_status status = pda_open_desk(&desk, world, false);
    if (status != PDA_OK) return status;
    *hash = pda_hash_moment(&desk, &moment, filter);
    pda_close_desk(&desk);
    return PDA_OK;
}
