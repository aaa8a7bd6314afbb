/* The game's calls that change a world. Each checks everything before it changes anything. */
#include "core.h"

static PDA_INLINE pda_status check_entity(const pda_world *world, pda_entity entity) {
    if (PDA_UNLIKELY(!world)) return PDA_BAD_ARGUMENT;
    if (PDA_UNLIKELY(world->busy)) return PDA_BUSY;
    return PDA_LIKELY(pda_is_living(world, entity)) ? PDA_OK : PDA_STALE_ENTITY;
}

static const pda_decl *members_of(const pda_tables *tables, pda_kind kind, pda_id id) {
    return &tables->decls[pda_decl_of(tables, kind, id)->members.first];
}

/* ---- At once ---- */

static pda_status check_write(const pda_tables *tables, pda_id character, pda_id attribute, pda_value value) {
    if (attribute >= tables->kinds[PDA_KIND_ATTRIBUTE].count) return PDA_BAD_ID;
    if (pda_find_attribute(tables, character, attribute) < 0) return PDA_NOT_IN_CHARACTER;
    const pda_decl *decl = pda_decl_of(tables, PDA_KIND_ATTRIBUTE, attribute);
    return !decl->is_list && pda_type_has(tables, decl->type, value) ? PDA_OK : PDA_BAD_VALUE;
}

/* Between ticks, the first worker acts for the game, as of the coming tick. */
static pda_run *act_on(pda_world *world, uint32_t slot) {
    pda_run *run = &world->workers->run;
    run->clock = world->clock + 1;
    pda_focus(run, slot);
    return run;
}

static void settle_next_tick(pda_run *run) {
    run->self->flags |= PDA_RECORD_WRITTEN;
    run->self->wake = run->clock;
    pda_schedule(pda_world_of(run)->wheel, run->slot, run->clock);
}

pda_status pda_spawn(pda_world *world, pda_id character, const pda_assignment *attributes, size_t count,
                     pda_entity *entity) {
    if (entity) *entity = PDA_NONE;
    if (!world || (count && !attributes)) return PDA_BAD_ARGUMENT;
    if (world->busy) return PDA_BUSY;
    const pda_tables *tables = world->tables;
    if (character >= tables->characters_count) return PDA_BAD_ID;
    for (size_t i = 0; i < count; i++) {
        pda_status status = check_write(tables, character, attributes[i].id, attributes[i].value);
        if (status != PDA_OK) return status;
    }
    if (tables->characters[character].flags & PDA_CHARACTER_LOOKS_AT_SPAWN) pda_publish(world);
    uint32_t slot = 0;
    if (!pda_claim_slot(world->workers, &slot)) return PDA_WORLD_FULL;

    pda_run *run = act_on(world, slot);
    uint64_t given[PDA_ATTRIBUTE_BIT_WORDS] = {0};
    pda_clear_record(run, character, PDA_NONE);
    for (size_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)pda_find_attribute(tables, character, attributes[i].id);
        given[place / 64] |= UINT64_C(1) << place % 64;
        PDA_ATTRIBUTE(run->self, pda_attribute_at(run, place)->word) = attributes[i].value;
    }
    pda_fill_attributes(run, given);
    settle_next_tick(run);
    if (entity) *entity = pda_run_self(run);
    if (world->listener)
        world->listener->spawned(world->listener->user, pda_run_self(run), character, attributes, count);
    return PDA_OK;
}

pda_status pda_set_many(pda_world *world, pda_id attribute, const pda_entity *entities, const pda_value *values,
                        size_t count) {
    if (!world || (count && (!entities || !values))) return PDA_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        pda_status status = check_entity(world, entities[i]);
        if (status == PDA_OK)
            status = check_write(world->tables, pda_record_at(world, pda_slot(entities[i]))->character, attribute,
                                 values[i]);
        if (status != PDA_OK) return status;
    }
    for (size_t i = 0; i < count; i++) {
        pda_touch(world->workers, pda_slot(entities[i]));
        pda_run *run = act_on(world, pda_slot(entities[i]));
        int place = pda_find_attribute(world->tables, run->self->character, attribute);
        pda_run_store(run, place, values[i]);
        if (pda_attribute_at(run, place)->flags & PDA_ATTRIBUTE_STIRS || run->self->flags & PDA_RECORD_RESTLESS)
            settle_next_tick(run);
        if (world->listener) world->listener->wrote(world->listener->user, entities[i], attribute, values[i]);
    }
    return PDA_OK;
}

pda_status pda_set(pda_world *world, pda_entity entity, pda_id attribute, pda_value value) {
    return pda_set_many(world, attribute, &entity, &value, 1);
}

/* ---- On the next tick ---- */

/* Gives where to write its words; NULL if the inbox is full. */
static PDA_INLINE pda_value *add_call(pda_world *world, pda_call call) {
    if (PDA_UNLIKELY(pda_inbox_room(world) <= call.words)) return NULL;
    *--world->last_call = call;
    world->next_value += call.words;
    return world->next_value - call.words;
}

static pda_status add_detailed_call(pda_world *world, pda_entity entity, pda_message_kind kind, pda_call_detail detail,
                                    const pda_value *values, size_t count) {
    pda_value *words = add_call(world, (pda_call){pda_slot(entity), (uint16_t)world->input_count, (uint8_t)(kind + 1),
                                                  (uint8_t)(PDA_DETAIL_WORDS + count)});
    if (!words) return PDA_INBOX_FULL;
    *(pda_call_detail *)(void *)words = detail;
    pda_copy_values(words + PDA_DETAIL_WORDS, values, count);
    return PDA_OK;
}

pda_status pda_check_send(const pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments,
                          size_t count) {
    pda_status status = check_entity(world, entity);
    if (status != PDA_OK) return status;
    const pda_tables *tables = world->tables;
    if (input >= world->input_count) return PDA_BAD_ID;
    if (count != tables->inputs[input].parameters || (count && !arguments)) return PDA_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!pda_type_has(tables, members_of(tables, PDA_KIND_INPUT, input)[i].type, arguments[i]))
            return PDA_BAD_VALUE;
    return PDA_OK;
}

pda_status pda_send_with_care(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments,
                              size_t count, pda_entity sender) {
    pda_status status = pda_check_send(world, entity, input, arguments, count);
    if (PDA_UNLIKELY(status != PDA_OK)) return status;
    if (sender < 0) return PDA_BAD_VALUE;
    if (sender)
        return add_detailed_call(world, entity, PDA_MESSAGE_INPUT, (pda_call_detail){sender, input, 0}, arguments,
                                 count);
    pda_value *words = add_call(world, (pda_call){pda_slot(entity), (uint16_t)input, 0, (uint8_t)count});
    if (PDA_UNLIKELY(!words)) return PDA_INBOX_FULL;
    pda_copy_values(words, arguments, count);
    return PDA_OK;
}

pda_status pda_send_many_with_care(pda_world *world, const pda_entity *entities, const pda_id *inputs, size_t count,
                                   const pda_value *arguments, size_t left) {
    pda_call *last_call = world->last_call;
    pda_value *next_value = world->next_value;
    pda_status status = PDA_OK;
    for (size_t i = 0; i < count && status == PDA_OK; i++) {
        size_t words = inputs[i] < world->input_count ? world->tables->inputs[inputs[i]].parameters : 0;
        status = words > left ? PDA_BAD_ARGUMENT
                              : pda_send_with_care(world, entities[i], inputs[i], arguments, words, PDA_NONE);
        if (status == PDA_OK && words) arguments += words, left -= words;
    }
    if (status == PDA_OK && !left) return PDA_OK;
    world->last_call = last_call;
    world->next_value = next_value;
    return status == PDA_OK ? PDA_BAD_ARGUMENT : status;
}

static pda_status give_variables(const pda_tables *tables, pda_id state, const pda_push_def *def, pda_value *values,
                                 uint32_t *given) {
    if (def->variable_count && !def->variables) return PDA_BAD_ARGUMENT;
    for (size_t i = 0; i < def->variable_count; i++) {
        pda_assignment variable = def->variables[i];
        if (variable.id >= pda_decl_of(tables, PDA_KIND_STATE, state)->members.count) return PDA_BAD_ID;
        const pda_decl *decl = &members_of(tables, PDA_KIND_STATE, state)[variable.id];
        if (decl->is_list || !pda_type_has(tables, decl->type, variable.value)) return PDA_BAD_VALUE;
        values[1 + variable.id] = variable.value;
        *given |= 2U << variable.id;
    }
    return PDA_OK;
}

pda_status pda_push(pda_world *world, pda_entity entity, pda_id state, const pda_push_def *def) {
    pda_push_def whole;
    if (!pda_read_def(def, &whole, sizeof whole)) return PDA_BAD_ARGUMENT;
    def = &whole;
    pda_status status = check_entity(world, entity);
    if (status != PDA_OK) return status;
    const pda_tables *tables = world->tables;
    if (state == PDA_NONE || !pda_type_has(tables, PDA_TYPE_STATE, state)) return PDA_BAD_ID;
    if (def->source < 0 || def->duration < -PDA_MAX) return PDA_BAD_VALUE;
    pda_value values[PDA_MOST_VALUES] = {def->timed ? def->duration : 0};
    pda_call_detail detail = {def->source, state, def->timed};
    status = give_variables(tables, state, def, values, &detail.given);
    if (status != PDA_OK) return status;
    return add_detailed_call(world, entity, PDA_MESSAGE_PUSH, detail, values,
                             1 + pda_decl_of(tables, PDA_KIND_STATE, state)->members.count);
}

pda_status pda_remove(pda_world *world, pda_entity entity, const char *match) {
    pda_value sets[PDA_MOST_VALUES];
    uint32_t count = 0;
    pda_status status = check_entity(world, entity);
    if (status == PDA_OK) status = pda_parse_match(world->tables, match, sets, &count);
    if (status != PDA_OK) return status;
    return add_detailed_call(world, entity, PDA_MESSAGE_REMOVE_WORDS, (pda_call_detail){.id = count}, sets, count);
}

pda_status pda_despawn(pda_world *world, pda_entity entity) {
    pda_status status = check_entity(world, entity);
    return status == PDA_OK ? add_detailed_call(world, entity, PDA_MESSAGE_DESPAWN, (pda_call_detail){0}, NULL, 0)
                            : status;
}
