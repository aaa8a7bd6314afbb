/* Applies a delta in two passes over the same bytes. The first only checks, so a refusal changes nothing. */
#include "addons/image/image.h"
#include "header.h"

enum { MOST_SLOTS = 1 << 24 };

typedef struct Application {
    pda_desk desk;
    pda_delta_header header;
    pda_moment base;
    pda_reader reader;
    uint32_t entities_left;
    uint32_t named_slot; /* of the delta's next entity; UINT32_MAX after the last */
    bool is_another;
} Application;

static void find_next_entity(Application *application, uint32_t first_slot) {
    application->named_slot = UINT32_MAX;
    if (!application->entities_left) return;
    uint32_t step = pda_take_up_to(&application->reader, 2 * MOST_SLOTS);
    application->entities_left--;
    application->named_slot = first_slot + step / 2;
    application->is_another = step % 2;
}

static void start_entities(Application *application, pda_reader reader) {
    application->reader = reader;
    application->entities_left = application->header.info.entity_count;
    find_next_entity(application, 0);
}

/* Gives whether the slot must change, and then leaves its new image on the desk. */
static bool build_slot(Application *application, uint32_t slot) {
    pda_desk *desk = &application->desk;
    pda_reader *reader = &application->reader;
    pda_parts base = pda_parts_at(&application->base, slot), held = pda_parts_in_world(desk->world, slot);
    bool is_named = slot == application->named_slot;
    if (!is_named && base.entity == held.entity && base.record == held.record) return false;
    if (is_named && application->is_another)
        base = (pda_parts){.entity = pda_pack(pda_take_up_to(reader, INT32_MAX - 1), slot)};
    pda_flatten(desk->world, &base, application->base.tick_count, &desk->base);
    const pda_form *form = &desk->base;
    if (is_named && pda_high(base.entity) & 1) {
        desk->next.entity = base.entity;
        pda_take_form(reader, &desk->base, &desk->next, application->header.info.to);
        form = &desk->next;
    }
    if (is_named) find_next_entity(application, slot + 1);
    if (!reader->failed && !pda_rebuild(desk->world, form, application->header.info.to, desk->image))
        reader->failed = true;
    return !reader->failed;
}

static bool has_more_slots(const Application *application, uint32_t slot) {
    const pda_world *world = application->desk.world;
    return !application->reader.failed &&
           (slot < pda_slot_end(world) || (application->named_slot != UINT32_MAX && slot < world->capacity));
}

/* The history takes its images now: making room for them later could cost it the base. */
static pda_status check_entities(Application *application) {
    pda_world *world = application->desk.world;
    for (uint32_t slot = 0; has_more_slots(application, slot); slot++) {
        if (!build_slot(application, slot)) continue;
        pda_touch(world->workers, slot);
        if (application->base.history && application->base.tick_count < pda_history_oldest(application->base.history))
            return PDA_WRONG_BASE;
    }
    return application->reader.failed ? PDA_DAMAGED : application->named_slot == UINT32_MAX ? PDA_OK : PDA_TOO_LARGE;
}

/* Admits those from `first_tick` on. Gives whether all were sound, and nothing follows them. */
static bool read_events(Application *application, pda_reader reader, uint32_t first_tick) {
    const pda_delta_info *info = &application->header.info;
    pda_event event = {.tick = info->from};
    pda_parcel parcel;
    for (uint32_t i = 0; i < info->event_count && !reader.failed; i++) {
        pda_take_event(&reader, application->desk.world, info->to, &event, &parcel);
        if (event.tick >= first_tick) pda_admit_event(&application->desk, &event);
    }
    return !reader.failed && reader.at == reader.end;
}

static void load_entities(Application *application) {
    pda_desk *desk = &application->desk;
    pda_world *world = desk->world;
    uint32_t to = application->header.info.to;
    for (uint32_t slot = 0; has_more_slots(application, slot) || (desk->world->event_count && slot < world->capacity);
         slot++) {
        bool changes = build_slot(application, slot);
        pda_parts next = changes ? pda_parts_in_image(world, slot, desk->image) : pda_parts_in_world(world, slot);
        if (changes || desk->slots[slot].any) pda_mend_events(desk, &next, to ? to - 1 : 0);
        if (!changes) continue;
        pda_drop_pages(world, slot);
        pda_load_image(world, slot, desk->image);
    }
}

/* A wake is no part of a form, so one that the clock has passed may belong to an entity that did not change. */
static void renew_wakes(pda_world *world) {
    for (uint32_t slot = 0, end = pda_slot_end(world); slot < end; slot++) {
        pda_record *record = pda_record_at(world, slot);
        if (!(world->generations[slot] & 1) || !record->wake || record->wake > world->clock) continue;
        pda_touch(world->workers, slot);
        record->wake = world->clock + 1;
        pda_schedule(world->wheel, slot, record->wake);
    }
}

static pda_status check_and_apply(Application *application, pda_reader entities) {
    pda_world *world = application->desk.world;
    const pda_delta_header *header = &application->header;
    if (pda_hash_moment(&application->desk, &application->base, NULL) != header->base_hash) return PDA_WRONG_BASE;
    start_entities(application, entities);
    pda_status status = check_entities(application);
    if (status != PDA_OK) return status;
    pda_reader events = application->reader;
    if (!read_events(application, events, UINT32_MAX)) return PDA_DAMAGED;

    uint32_t first_new_tick = world->clock;
    pda_move_clock(world, header->info.to);
    world->def.seed = application->base.seed ^ header->seed_change;
    read_events(application, events, first_new_tick);
    start_entities(application, entities);
    load_entities(application);
    renew_wakes(world);
    pda_note_jump(world);
    return PDA_OK;
}

pda_status pda_apply_delta(pda_world *replica, const void *bytes, size_t size) {
    Application application;
    const pda_delta_info *info = &application.header.info;
    pda_reader reader;
    if (!replica || replica->def.pool_percent < 100) return PDA_BAD_ARGUMENT;
    if (replica->busy) return PDA_BUSY;
    pda_status status = pda_open_delta(bytes, size, &application.header, &reader);
    if (status != PDA_OK) return status;
    if (application.header.fingerprint != (uint32_t)replica->tables->fingerprint) return PDA_OTHER_TABLES;
    if (replica->last_call != replica->inbox_end) return PDA_CALLS_WAITING;
    bool is_stale = info->from < replica->clock && info->to <= replica->clock;
    if (is_stale || !pda_find_moment(replica, info->from, false, &application.base)) return PDA_WRONG_BASE;
    status = pda_open_desk(&application.desk, replica, true);
    if (status != PDA_OK) return status;
    status = check_and_apply(&application, reader);
    pda_close_desk(&application.desk);
    return status;
}
