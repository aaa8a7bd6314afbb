/* The game's questions about entities. They change nothing, so a hook may ask them in the middle of a tick. */
#include "core.h"

pda_run *pda_peek(pda_world *world, pda_entity entity) {
    if (!pda_exists(world, entity)) return NULL;
    pda_run *run = &world->reader->run;
    run->clock = world->clock;
    run->frame = 0;
    pda_focus(run, pda_slot(entity));
    return run;
}

static pda_status why_not(const pda_world *world) {
    return world ? PDA_STALE_ENTITY : PDA_BAD_ARGUMENT;
}

bool pda_exists(const pda_world *world, pda_entity entity) {
    return world && pda_is_living(world, entity);
}

pda_entity pda_next_entity(const pda_world *world, pda_entity after) {
    if (!world || (after && pda_slot(after) >= world->capacity)) return PDA_NONE;
    uint32_t end = (uint32_t)pda_min(world->capacity, (int64_t)world->used_blocks * PDA_BLOCK);
    for (uint32_t slot = after ? pda_slot(after) + 1 : 0; slot < end; slot++) {
        if (world->generations[slot] & 1) return pda_handle_at(world, slot);
        if (!(world->taken[slot / 64] >> slot % 64)) slot |= 63;
    }
    return PDA_NONE;
}

pda_status pda_get_entity(pda_world *world, pda_entity entity, pda_entity_info *info) {
    if (!info) return PDA_BAD_ARGUMENT;
    *info = (pda_entity_info){0};
    if (!pda_exists(world, entity)) return why_not(world);
    pda_record *record = pda_record_at(world, pda_slot(entity));
    uint32_t owner = world->tables->shape.owner_word;
    *info = (pda_entity_info){record->character, record->depth, owner ? PDA_ATTRIBUTE(record, owner - 1) : PDA_NONE};
    return PDA_OK;
}

bool pda_is(const pda_world *world, pda_entity entity, pda_id character) {
    if (!pda_exists(world, entity) || character >= world->tables->characters_count) return false;
    pda_id_range heirs = {character, world->tables->characters[character].last_heir};
    return pda_in_range(heirs, pda_record_at(world, pda_slot(entity))->character);
}

/* Leaves the reader on the entity. */
static pda_status find_attribute(pda_world *world, pda_entity entity, pda_id key, bool list, int *place) {
    const pda_run *run = pda_peek(world, entity);
    if (!run) return why_not(world);
    if (key >= world->tables->kinds[PDA_KIND_ATTRIBUTE].count) return PDA_BAD_ID;
    *place = pda_find_attribute(world->tables, run->self->character, key);
    if (*place < 0) return PDA_NOT_IN_CHARACTER;
    return (pda_attribute_at(run, *place)->size > 0) == list ? PDA_OK : PDA_BAD_VALUE;
}

static pda_value *stored(pda_world *world, int place) {
    return &PDA_ATTRIBUTE(world->reader->run.self, pda_attribute_at(&world->reader->run, place)->word);
}

pda_status pda_get(pda_world *world, pda_entity entity, pda_id attribute, pda_value *value) {
    if (!value) return PDA_BAD_ARGUMENT;
    int place = 0;
    pda_status status = find_attribute(world, entity, attribute, false, &place);
    *value = status == PDA_OK ? pda_read_attribute(&world->reader->run, (uint32_t)place) : 0;
    return status;
}

pda_status pda_get_base(pda_world *world, pda_entity entity, pda_id attribute, pda_value *value) {
    if (!value) return PDA_BAD_ARGUMENT;
    int place = 0;
    pda_status status = find_attribute(world, entity, attribute, false, &place);
    *value = status == PDA_OK ? *stored(world, place) : 0;
    return status;
}

pda_status pda_get_list(pda_world *world, pda_entity entity, pda_id attribute, const pda_value **items, size_t *count) {
    if (!items || !count) return PDA_BAD_ARGUMENT;
    int place = 0;
    pda_status status = find_attribute(world, entity, attribute, true, &place);
    *items = status == PDA_OK ? stored(world, place) + 1 : NULL;
    *count =
        status == PDA_OK ? pda_item_count(stored(world, place), pda_attribute_at(&world->reader->run, place)->size) : 0;
    return status;
}

pda_status pda_get_frame(pda_world *world, pda_entity entity, uint32_t index, pda_frame_info *info) {
    if (!info) return PDA_BAD_ARGUMENT;
    *info = (pda_frame_info){0};
    pda_run *run = pda_peek(world, entity);
    if (!run) return why_not(world);
    if (index >= run->self->depth) return PDA_BAD_ID;
    run->frame = index + 1;
    uint32_t frame = run->self->frames[run->frame];
    *info = (pda_frame_info){.state = pda_state_of(run, frame)->top,
                             .leaf = frame & PDA_FRAME_STATE,
                             .source = pda_run_source(run),
                             .stacks = pda_stacks_of(run, frame),
                             .base = pda_run_base(run),
                             .suspended = frame & PDA_FRAME_SUSPENDED,
                             .timed = pda_run_timed(run),
                             .time_left = pda_run_time_left(run)};
    if (!info->timed) return PDA_OK;
    const pda_state *top = pda_top_of(run, frame);
    info->age = PDA_TICKS(pda_run_clock(run));
    pda_time given = top->flags & PDA_STATE_SPANNED ? pda_run_words(run)[top->span_word] : info->age + info->time_left;
    info->duration = pda_max(pda_mul_div(pda_whole_ticks(given), PDA_ONE, 1), info->time_left);
    return PDA_OK;
}

pda_status pda_get_variable(pda_world *world, pda_entity entity, uint32_t index, pda_id variable, pda_value *value) {
    if (!value) return PDA_BAD_ARGUMENT;
    *value = 0;
    pda_frame_info frame;
    pda_status status = pda_get_frame(world, entity, index, &frame);
    if (status != PDA_OK) return status;
    const pda_tables *tables = world->tables;
    if (variable >= pda_decl_of(tables, PDA_KIND_STATE, frame.state)->members.count) return PDA_BAD_ID;
    const pda_field *field = &tables->fields[tables->states[frame.state].fields.first + variable];
    if (field->size) return PDA_BAD_VALUE;
    *value = pda_run_words(&world->reader->run)[field->word];
    return PDA_OK;
}

bool pda_in_state(const pda_world *world, pda_entity entity, pda_id state) {
    if (!pda_exists(world, entity) || !state || state >= world->tables->kinds[PDA_KIND_STATE].count) return false;
    const pda_record *record = pda_record_at(world, pda_slot(entity));
    pda_id_range inside = {state, world->tables->states[state].last};
    for (uint32_t place = 1; place <= record->depth; place++)
        if (pda_in_range(inside, record->frames[place] & PDA_FRAME_STATE)) return true;
    return false;
}

pda_status pda_has(pda_world *world, pda_entity entity, const char *match, bool *found) {
    if (!found) return PDA_BAD_ARGUMENT;
    *found = false;
    if (!pda_exists(world, entity)) return why_not(world);
    pda_value sets[PDA_MOST_VALUES];
    uint32_t count = 0;
    pda_status status = pda_parse_match(world->tables, match, sets, &count);
    const pda_record *record = pda_record_at(world, pda_slot(entity));
    for (uint32_t place = 1; status == PDA_OK && place <= record->depth; place++)
        *found |= pda_sets_match(world->tables, sets, count, record->frames[place] & PDA_FRAME_STATE);
    return status;
}

pda_status pda_get_cooldown(pda_world *world, pda_entity entity, pda_id cooldown, pda_cooldown_info *info) {
    if (!info) return PDA_BAD_ARGUMENT;
    *info = (pda_cooldown_info){0};
    pda_run *run = pda_peek(world, entity);
    if (!run) return why_not(world);
    if (cooldown >= world->tables->kinds[PDA_KIND_COOLDOWN].count) return PDA_BAD_ID;
    int place = pda_find_cooldown(world->tables, run->self->character, cooldown);
    if (place < 0) return PDA_NOT_IN_CHARACTER;
    const pda_cooldown *row = &world->tables->cooldowns[pda_character_of(run)->cooldowns.first + place];
    info->charges = (uint32_t)PDA_WHOLE(pda_run_cooldown(run, PDA_COOLDOWN_CHARGES, place));
    info->max_charges = row->charges;
    info->remaining = pda_run_cooldown(run, PDA_COOLDOWN_REMAINING, place);
    info->time = PDA_TICKS(pda_max(pda_whole_ticks(pda_operand_value(run, &row->time)), 0));
    return PDA_OK;
}
