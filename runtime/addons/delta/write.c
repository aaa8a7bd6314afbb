/* Writes a delta. An entity is the slots skipped since the last, above a bit for whether a generation follows, and then
 * its form in terms of the one that it had. */
#include "addons/image/image.h"
#include "core/mix.h"
#include "header.h"

typedef struct Comparison {
    pda_desk desk;
    pda_writer writer;
    pda_moment from, to;
    const pda_filter *filter;
    pda_delta_header header;
    uint32_t next_slot;
} Comparison;

static void put_entity(Comparison *comparison, bool is_another) {
    pda_form *base = &comparison->desk.base, *next = &comparison->desk.next;
    pda_put_unsigned(&comparison->writer, (uint64_t)(pda_slot(next->entity) - comparison->next_slot) * 2 + is_another);
    if (is_another) {
        pda_put_unsigned(&comparison->writer, pda_high(next->entity));
        base->part_count = 0;
    }
    if (next->part_count) pda_put_form(&comparison->writer, base, next, comparison->to.tick_count);
    comparison->next_slot = pda_slot(next->entity) + 1;
    comparison->header.info.entity_count++;
}

/* To a client, an entity that it may not see has despawned. */
static bool hide(const Comparison *comparison, const pda_moment *moment, pda_parts *parts) {
    if (!parts->record || pda_is_seen(comparison->filter, parts->entity, moment->tick_count)) return false;
    *parts = (pda_parts){.entity = pda_pack(pda_high(parts->entity) + 1, pda_slot(parts->entity))};
    return true;
}

static void compare_slot(Comparison *comparison, uint32_t slot) {
    pda_desk *desk = &comparison->desk;
    pda_parts old = pda_parts_at(&comparison->from, slot), now = pda_parts_at(&comparison->to, slot);
    if (!old.record && !now.record && old.entity == now.entity) return;
    hide(comparison, &comparison->from, &old);
    if (hide(comparison, &comparison->to, &now) && !old.record) return;
    pda_flatten(desk->world, &old, comparison->from.tick_count, &desk->base);
    comparison->header.base_hash += pda_hash_form(&desk->base);
    if (old.entity == now.entity && old.record == now.record) return;
    pda_flatten(desk->world, &now, comparison->to.tick_count, &desk->next);
    if (old.entity != now.entity || !pda_same_forms(&desk->base, &desk->next))
        put_entity(comparison, old.entity != now.entity);
}

pda_status pda_write_delta(pda_history *history, uint32_t from, uint32_t to, const pda_filter *filter, void *buffer,
                           size_t capacity, size_t *size) {
    if (size) *size = 0;
    if (!history || !size || (capacity && !buffer) || to == PDA_FROM_NOTHING || (from > to && from != PDA_FROM_NOTHING))
        return PDA_BAD_ARGUMENT;
    pda_world *world = history->world;
    Comparison comparison = {.writer = {buffer, capacity, 0}, .filter = filter};
    if (!pda_find_moment(world, from, true, &comparison.from) || !pda_find_moment(world, to, true, &comparison.to))
        return PDA_TICK_NOT_KEPT;
    pda_status status = pda_open_desk(&comparison.desk, world, false);
    if (status != PDA_OK) return status;

    pda_delta_header *header = &comparison.header;
    *header = (pda_delta_header){.info = {.from = from, .to = to},
                                 .fingerprint = (uint32_t)world->tables->fingerprint,
                                 .seed_change = comparison.from.seed ^ comparison.to.seed,
                                 .base_hash = pda_mix(comparison.from.seed, from)};
    pda_put_delta_header(&comparison.writer, header);
    for (uint32_t slot = 0, end = pda_slot_end(world); slot < end; slot++) compare_slot(&comparison, slot);
    if (from != PDA_FROM_NOTHING)
        header->info.event_count = pda_put_events(&comparison.writer, history, from, to, filter);
    pda_put_delta_header(&(pda_writer){buffer, capacity, 0}, header);
    pda_close_desk(&comparison.desk);
    return pda_put_closing(&comparison.writer, size);
}
