/* Restores, reloads and imports. A save is first built in a world of its own, so one that is refused changes nothing.
 */
#include "addons/image/image.h"
#include "loader.h"

static pda_status verdict(const pda_loader *loader) {
    if (loader->status != PDA_OK) return loader->status;
    if (loader->reader.bytes.failed) return PDA_DAMAGED;
    return loader->lost && loader->def.strict ? PDA_WOULD_LOSE : PDA_OK;
}

/* A slot's generation is odd only once its entity is there. */
static void load_slots(pda_loader *loader, uint32_t *next) {
    pda_world *world = loader->world;
    pda_value count = pda_entry_value(loader, 0), generation = pda_entry_value(loader, 1);
    if (count < 1 || generation < 0 || generation >= INT32_MAX) pda_refuse(loader, PDA_DAMAGED);
    if (count > world->capacity - *next) pda_refuse(loader, PDA_TOO_LARGE);
    for (; loader->status == PDA_OK && count > 0; count--, ++*next) {
        world->generations[*next] = (uint32_t)(generation + generation % 2);
        pda_note_slot(world, *next);
    }
}

static void place_entity(pda_loader *loader, uint32_t *least_slot) {
    pda_world *world = loader->world;
    pda_entity entity = pda_entry_value(loader, 0);
    uint32_t slot = pda_slot(entity);
    if (slot < *least_slot || slot >= world->capacity || !world->generations[slot] ||
        world->generations[slot] - 1 != pda_high(entity)) {
        pda_refuse(loader, PDA_DAMAGED);
        return;
    }
    *least_slot = slot + 1;
    pda_touch(world->workers, slot);
    pda_focus(loader->run, slot);
    world->generations[slot]--;
    if (!pda_begin_entity(loader)) world->generations[slot]++;
    pda_note_slot(world, slot);
}

/* `world` is new. */
static pda_status load_world(pda_world *world, const void *bytes, size_t size, const pda_restore_def *def) {
    pda_loader loader;
    uint32_t next_slot = 0, least_slot = 0;
    loader.status = pda_open_loader(&loader, world, bytes, size, def);
    if (loader.reader.info.is_entity) pda_refuse(&loader, PDA_DAMAGED);
    loader.run->clock = world->clock = loader.reader.info.tick_count;
    world->def.seed = loader.reader.info.seed;
    while (loader.status == PDA_OK && pda_next_entry(&loader.reader)) {
        pda_entry_kind kind = loader.reader.entry.kind;
        if (kind == PDA_ENTRY_ENTITY) pda_finish_entity(&loader);
        if (kind == PDA_ENTRY_SLOTS && !least_slot)
            load_slots(&loader, &next_slot);
        else if (kind == PDA_ENTRY_ENTITY)
            place_entity(&loader, &least_slot);
        else
            pda_load_entry(&loader);
    }
    pda_finish_entity(&loader);
    pda_close_loader(&loader);
    return verdict(&loader);
}

static void take_over(pda_world *world, pda_world *from) {
    uint32_t end = (uint32_t)pda_min(world->capacity, pda_max(world->used_blocks, from->used_blocks) * PDA_BLOCK);
    for (uint32_t slot = 0; slot < end; slot++) {
        if (world->generations[slot] || from->generations[slot]) pda_touch(world->workers, slot);
        pda_drop_pages(world, slot);
    }
    for (uint32_t slot = 0; slot < end; slot++) {
        if (!world->generations[slot] && !from->generations[slot]) continue;
        pda_save_image(from, slot, from->sandbox);
        pda_load_image(world, slot, from->sandbox);
    }
    world->clock = from->clock;
    world->def.seed = from->def.seed;
    world->last_call = world->inbox_end;
    world->next_value = world->inbox;
    world->event_count = 0;
    for (uint32_t i = 0; i < world->worker_count; i++)
        world->workers[i].events.count = world->workers[i].events_joined = 0;
    pda_note_jump(world);
}

static pda_status check_world(const pda_world *world) {
    return !world ? PDA_BAD_ARGUMENT : world->busy ? PDA_BUSY : PDA_OK;
}

pda_status pda_restore(pda_world *world, const void *bytes, size_t size, const pda_restore_def *def) {
    pda_status status = check_world(world);
    if (status != PDA_OK) return status;
    pda_world_def spare = world->def;
    pda_world *built = NULL;
    spare.max_messages = spare.max_events = spare.inbox_bytes = 1;
    spare.tasks = (pda_tasks){0};
    status = pda_world_create(&spare, &built);
    if (status == PDA_OK) status = load_world(built, bytes, size, def);
    if (status == PDA_OK) take_over(world, built);
    pda_world_destroy(built);
    return status;
}

static pda_status move_into(pda_world *world, pda_world *old, const pda_restore_def *def) {
    const pda_allocator *allocator = &old->def.allocator;
    size_t size = 0;
    pda_status status = pda_save(old, NULL, 0, &size);
    if (status != PDA_NO_ROOM) return status;
    size_t room = size;
    void *bytes = allocator->allocate(allocator->user, room);
    if (!bytes) return PDA_NO_MEMORY;
    status = pda_save(old, bytes, room, &size);
    if (status == PDA_OK) status = load_world(world, bytes, size, def);
    allocator->release(allocator->user, bytes, room);
    return status;
}

pda_status pda_reload(pda_world **world, const pda_tables *tables, const pda_restore_def *def) {
    pda_status status = world && tables ? check_world(*world) : PDA_BAD_ARGUMENT;
    if (status != PDA_OK) return status;
    pda_world *old = *world, *new_world = NULL;
    if (old->last_call != old->inbox_end || old->workers->events.count > old->workers->events_joined)
        return PDA_CALLS_WAITING;
    if (old->listener || old->watcher) return PDA_STILL_FOLLOWED;
    pda_world_def new_def = old->def;
    new_def.tables = tables;
    status = pda_world_create(&new_def, &new_world);
    if (status == PDA_OK) status = move_into(new_world, old, def);
    if (status == PDA_OK) {
        pda_set_trace(new_world, old->trace, old->trace_user);
        pda_set_draw(new_world, old->draw, old->draw_user);
        *world = new_world;
    }
    pda_world_destroy(status == PDA_OK ? old : new_world);
    return status;
}

/* To this world the entity and its running actions are new. */
static void announce(pda_run *run) {
    bool tracing = run->tracing;
    run->tracing = false;
    run->clock++;
    if (!pda_is_fresh(run->self))
        pda_emit(run, (pda_message){.kind = PDA_EVENT_SPAWN, .id = run->self->character}, 0, NULL);
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        pda_message *work = pda_tray_at(&pending, i);
        if (work->kind != PDA_MESSAGE_ASYNC) continue;
        work->target = pda_new_instance(run);
        pda_emit(run,
                 (pda_message){.kind = PDA_EVENT_BEGIN, .target = work->target, .id = work->id, .site = work->site},
                 pda_decl_of(run->tables, PDA_KIND_ACTION, work->id)->members.count, pda_values(work));
    }
    run->tracing = tracing;
}

static void load_entity(pda_loader *loader) {
    pda_save_reader *reader = &loader->reader;
    if (!reader->info.is_entity || !pda_next_entry(reader) || reader->entry.kind != PDA_ENTRY_ENTITY)
        pda_refuse(loader, PDA_DAMAGED);
    else if (!pda_begin_entity(loader))
        pda_refuse(loader, PDA_BAD_ID);
    while (loader->status == PDA_OK && pda_next_entry(reader)) pda_load_entry(loader);
    pda_finish_entity(loader);
}

pda_status pda_import(pda_world *world, const void *bytes, size_t size, const pda_restore_def *def,
                      pda_entity *entity) {
    if (entity) *entity = PDA_NONE;
    pda_status status = check_world(world);
    uint32_t slot = 0;
    if (status != PDA_OK) return status;
    pda_publish(world);
    if (!pda_claim_slot(world->workers, &slot)) return PDA_WORLD_FULL;
    pda_loader loader;
    loader.status = pda_open_loader(&loader, world, bytes, size, def);
    loader.run->clock = world->clock;
    pda_focus(loader.run, slot);
    if (loader.status == PDA_OK) load_entity(&loader);
    pda_close_loader(&loader);
    status = verdict(&loader);
    if (status != PDA_OK) {
        pda_drop_pages(world, slot);
        pda_load_image(world, slot, &(pda_value){world->generations[slot] - 1});
        return status;
    }
    announce(loader.run);
    pda_note_jump(world);
    if (entity) *entity = pda_run_self(loader.run);
    return PDA_OK;
}
