/* An entity's place. A despawn carries the last one, since the slot may be taken again before the game asks. */
#include "addons/history/ring.h"
#include "pda/reflect.h"

static bool is_despawn_of(const pda_event *event, pda_entity entity) {
    return event->entity == entity && event->kind == PDA_EVENT_DESPAWN;
}

static const pda_event *find_despawn(const pda_world *world, pda_entity entity) {
    for (uint32_t i = world->event_count; i-- > 0;)
        if (is_despawn_of(&world->events[i], entity)) return &world->events[i];
    const pda_history *history = pda_history_of(world);
    if (!history) return NULL;
    for (uint64_t at = history->events.end; at-- > history->events.first;)
        if (is_despawn_of(pda_event_at(&history->events, at), entity)) return pda_event_at(&history->events, at);
    return NULL;
}

pda_status pda_get_place(pda_world *world, pda_entity entity, pda_place *place) {
    if (place) *place = (pda_place){0};
    if (!world || !place) return PDA_BAD_ARGUMENT;
    pda_run *run = pda_peek(world, entity);
    const pda_event *despawn = run || !entity ? NULL : find_despawn(world, entity);
    if (!run && !despawn) return PDA_STALE_ENTITY;
    pda_rows rows = world->tables->characters[run ? run->self->character : despawn->id].position;
    pda_value axes[PDA_AXES] = {0};
    for (uint32_t i = 0; i < rows.count; i++)
        axes[i] = run ? pda_read_attribute(run, world->tables->ids[rows.first + i]) : despawn->arguments[i];
    *place = (pda_place){axes[0], axes[1], axes[2]};
    return rows.count ? PDA_OK : PDA_NOT_IN_CHARACTER;
}
