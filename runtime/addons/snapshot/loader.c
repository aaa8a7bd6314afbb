/* Names, values, and an entity's own entries. Its frames are in load_frames.c and its waiting work in load_work.c. */
#include "loader.h"

static size_t borrowed_bytes(const pda_loader *loader) {
    return (size_t)loader->frame_words * (sizeof(pda_value) + loader->tables->shape.max_stack + 1);
}

pda_status pda_open_loader(pda_loader *loader, pda_world *world, const void *bytes, size_t size,
                           const pda_restore_def *def) {
    const pda_tables *tables = world->tables;
    *loader = (pda_loader){
        .world = world, .tables = tables, .run = &world->workers->run, .frame_words = tables->shape.cell_words + 1};
    if (!pda_read_def(def, &loader->def, sizeof loader->def)) return PDA_BAD_ARGUMENT;
    pda_status status = pda_open_save(&loader->reader, bytes, size, &world->def.allocator);
    if (status != PDA_OK) return status;
    for (uint32_t i = 0; i < tables->shape.layers.count; i++)
        loader->frame_words = (uint32_t)pda_max(loader->frame_words, tables->ids[tables->shape.layers.first + i]);
    loader->scratch = world->def.allocator.allocate(world->def.allocator.user, borrowed_bytes(loader));
    if (!loader->scratch) return PDA_NO_MEMORY;
    loader->loaded = (bool *)(void *)(loader->scratch + loader->frame_words);
    loader->same_tables = loader->reader.info.fingerprint == tables->fingerprint;
    if (loader->reader.info.tick_rate != tables->tick_rate)
        pda_lose(loader, "setting", "tick-rate", "differs, and times keep their ticks");
    world->workers->muted = world->workers->peeking = true;
    return PDA_OK;
}

void pda_close_loader(pda_loader *loader) {
    const pda_allocator *allocator = &loader->world->def.allocator;
    if (loader->scratch) allocator->release(allocator->user, loader->scratch, borrowed_bytes(loader));
    pda_close_save(&loader->reader);
    loader->world->workers->muted = loader->world->workers->peeking = false;
    loader->run->unsettled = 0;
}

void pda_lose(pda_loader *loader, const char *what, const char *name, const char *outcome) {
    loader->lost = true;
    if (loader->def.lost) loader->def.lost(loader->def.user, &(pda_loss){loader->entity.saved, what, name, outcome, 0});
}

void pda_refuse(pda_loader *loader, pda_status status) {
    if (loader->status == PDA_OK) loader->status = status;
}

/* ---- Names and values ---- */

pda_id pda_saved_id(const pda_loader *loader, pda_saved_name *name, pda_rows among) {
    if (!among.count) return PDA_NO_ID;
    if (name->among == among.first + 1) return name->id;
    name->among = among.first + 1;
    name->id = PDA_NO_ID;
    for (pda_id id = 0; id < among.count; id++) {
        const pda_decl *decl = &loader->tables->decls[among.first + id];
        if (pda_same_name(decl->name, name->text)) return name->id = id;
        if (pda_same_name(decl->was, name->text)) name->id = id;
    }
    return name->id;
}

pda_id pda_saved_state(const pda_loader *loader, pda_saved_name *name) {
    if (name->among != UINT32_MAX) name->id = pda_find_former_state(loader->tables, name->text);
    name->among = UINT32_MAX;
    return name->id;
}

pda_entity pda_load_handle(pda_loader *loader, pda_value saved) {
    if (saved <= PDA_NONE || !loader->reader.info.is_entity) return pda_max(saved, PDA_NONE);
    if (saved == loader->entity.saved) return pda_run_self(loader->run);
    return loader->def.map ? pda_max(loader->def.map(loader->def.user, saved), PDA_NONE) : PDA_NONE;
}

static pda_value load_named_value(pda_loader *loader, pda_saved_name *name, pda_type type) {
    if (!*name->text) return 0;
    pda_id id =
        type == PDA_TYPE_STATE
            ? pda_saved_state(loader, name)
            : pda_saved_id(loader, name, pda_decl_of(loader->tables, PDA_KIND_ENUM, type - PDA_TYPE_ENUM)->members);
    if (pda_type_has(loader->tables, type, id)) return id;
    pda_lose(loader, "value", name->text, "becomes its type's default");
    return 0;
}

bool pda_load_value(pda_loader *loader, const pda_saved_value *saved, pda_type type, pda_value *value) {
    if (saved->tag != (type < PDA_TYPE_ENUM ? type : PDA_TYPE_ENUM)) return false;
    if (type == PDA_TYPE_STATE || type >= PDA_TYPE_ENUM)
        *value = load_named_value(loader, saved->name, type);
    else if (type == PDA_TYPE_ENTITY)
        *value = pda_load_handle(loader, saved->value);
    else if (type == PDA_TYPE_NONE || pda_type_has(loader->tables, type, saved->value))
        *value = saved->value;
    else
        pda_refuse(loader, PDA_DAMAGED);
    return true;
}

bool pda_load_words(pda_loader *loader, bool is_list, pda_type type, uint32_t size, pda_value *words) {
    const pda_entry *entry = &loader->reader.entry;
    if (is_list != (size > 0)) return false;
    if (!is_list) return pda_load_value(loader, entry->values, type, words);
    words[0] = 0;
    for (uint32_t i = 0; i < entry->count; i++) {
        pda_value item = 0;
        if (!pda_load_value(loader, &entry->values[i], type, &item)) return false;
        pda_append_item(words, size, item);
    }
    if (entry->count > size) pda_lose(loader, "list", entry->name->text, "drops its oldest items");
    return true;
}

/* ---- An entity ---- */

/* Among the character's attributes or cooldowns, whose own declarations say what they were called; or -1. */
static int find_own(const pda_loader *loader, const char *name, bool cooldown) {
    const pda_character *character = pda_character_of(loader->run);
    pda_rows rows = cooldown ? character->cooldowns : character->attributes;
    int renamed = -1;
    for (uint32_t place = 0; place < rows.count; place++) {
        const pda_tables *tables = loader->tables;
        const pda_decl *decl = &tables->decls[cooldown ? tables->cooldowns[rows.first + place].decl
                                                       : tables->attributes[rows.first + place].decl];
        if (pda_same_name(decl->name, name)) return (int)place;
        if (pda_same_name(decl->was, name)) renamed = (int)place;
    }
    return renamed;
}

static void load_attribute(pda_loader *loader) {
    const pda_entry *entry = &loader->reader.entry;
    int place = find_own(loader, entry->name->text, false);
    const pda_attribute *attribute = place < 0 ? NULL : pda_attribute_at(loader->run, place);
    if (attribute && pda_load_words(loader, entry->kind == PDA_ENTRY_LIST, loader->tables->decls[attribute->decl].type,
                                    attribute->size, &PDA_ATTRIBUTE(loader->run->self, attribute->word)))
        loader->entity.given[place / 64] |= UINT64_C(1) << place % 64;
    else
        pda_lose(loader, "attribute", entry->name->text,
                 attribute ? "has another type, and takes its default" : "is dropped");
}

static void load_cooldown(pda_loader *loader) {
    int place = find_own(loader, loader->reader.entry.name->text, true);
    if (place < 0) {
        pda_lose(loader, "cooldown", loader->reader.entry.name->text, "is dropped");
        return;
    }
    uint32_t charges = loader->tables->cooldowns[pda_character_of(loader->run)->cooldowns.first + place].charges;
    *pda_cooldown_word(loader->run, place) = pda_pack(pda_due_after(loader, pda_max(pda_entry_value(loader, 1), 1)),
                                                      (uint32_t)pda_clamp(pda_entry_value(loader, 0), 1, charges));
}

static void load_argument(pda_loader *loader) {
    const pda_entry *entry = &loader->reader.entry;
    const pda_building *entity = &loader->entity;
    if (!entity->arguments) return;
    pda_id place = pda_saved_id(loader, entry->name, entity->parameters);
    const pda_decl *parameter = place == PDA_NO_ID ? NULL : &loader->tables->decls[entity->parameters.first + place];
    if (!parameter || parameter->is_list ||
        !pda_load_value(loader, entry->values, parameter->type, &entity->arguments[place]))
        pda_lose(loader, "parameter", entry->name->text, "is dropped");
}

bool pda_begin_entity(pda_loader *loader) {
    enum { HANDLE, OWNER, FRESH, WRITTEN, RESTLESS, DRAWS };
    pda_run *run = loader->run;
    pda_saved_name *name = loader->reader.entry.name;
    pda_id character = pda_saved_id(loader, name, loader->tables->kinds[PDA_KIND_CHARACTER]);
    loader->entity = (pda_building){.saved = pda_entry_value(loader, HANDLE),
                                    .alive = character != PDA_NO_ID,
                                    .fresh = pda_entry_value(loader, FRESH)};
    if (!loader->entity.alive) {
        pda_lose(loader, "character", name->text, "is gone, and so is this entity");
        return false;
    }
    pda_clear_record(run, character, pda_load_handle(loader, pda_entry_value(loader, OWNER)));
    if (pda_entry_value(loader, WRITTEN) || loader->entity.fresh || !loader->same_tables)
        run->self->flags |= PDA_RECORD_WRITTEN;
    if (pda_entry_value(loader, RESTLESS)) run->self->flags |= PDA_RECORD_RESTLESS;
    if (loader->tables->shape.draws_word && pda_entry_value(loader, DRAWS))
        PDA_ATTRIBUTE(run->self, loader->tables->shape.draws_word - 1) =
            pda_pack(run->clock + 1, (uint32_t)pda_entry_value(loader, DRAWS));
    return true;
}

void pda_load_entry(pda_loader *loader) {
    pda_entry_kind kind = loader->reader.entry.kind;
    if (!loader->entity.saved || kind <= PDA_ENTRY_ENTITY) pda_refuse(loader, PDA_DAMAGED);
    if (loader->status != PDA_OK || (!loader->entity.alive && kind != PDA_ENTRY_ASYNC)) return;
    if (kind != PDA_ENTRY_ARGUMENT) loader->entity.arguments = NULL;
    switch (kind) {
    case PDA_ENTRY_ATTRIBUTE:
    case PDA_ENTRY_LIST: load_attribute(loader); break;
    case PDA_ENTRY_COOLDOWN: load_cooldown(loader); break;
    case PDA_ENTRY_FRAME: pda_load_frame(loader); break;
    case PDA_ENTRY_SCOPE: pda_load_scope(loader); break;
    case PDA_ENTRY_FIELD:
    case PDA_ENTRY_FIELD_LIST: pda_load_field(loader); break;
    case PDA_ENTRY_ARGUMENT: load_argument(loader); break;
    default: pda_load_work(loader); break;
    }
}

/* A stored value whose bounds move is left as it was, even outside them: the entity clamps it as it next settles. */
static void fill_new_attributes(pda_loader *loader) {
    pda_run *run = loader->run;
    pda_rows order = pda_character_of(run)->spawn_order;
    for (uint32_t i = 0; i < order.count; i++) {
        pda_id place = loader->tables->ids[order.first + i];
        const pda_attribute *attribute = pda_attribute_at(run, place);
        pda_value *word = &PDA_ATTRIBUTE(run->self, attribute->word);
        if (attribute->size) continue;
        if (!(loader->entity.given[place / 64] >> place % 64 & 1))
            pda_run_store(run, place, pda_operand_value(run, &attribute->value));
        else if (!attribute->min.code && !attribute->max.code)
            pda_run_store(run, place, *word);
    }
}

void pda_finish_entity(pda_loader *loader) {
    pda_run *run = loader->run;
    if (!loader->entity.alive || loader->status != PDA_OK) return;
    if (!loader->entity.fresh && !loader->entity.frame_count) pda_refuse(loader, PDA_DAMAGED);
    pda_close_stack(loader);
    fill_new_attributes(loader);
    pda_complete_frames(loader);
    /* It finds its real next wake then. */
    run->self->wake = run->clock + 1;
    pda_schedule(loader->world->wheel, run->slot, run->self->wake);
    loader->entity.alive = false;
}
