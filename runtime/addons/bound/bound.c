/* The game's calls, translated where the world's tables are not those that it was compiled against. */
#include "translate.h"

enum { MOST_ATTRIBUTES = 64 * PDA_ATTRIBUTE_BIT_WORDS };

static pda_type attribute_type(const pda_tables *tables, pda_id attribute) {
    return attribute < pda_id_count(tables, PDA_KIND_ATTRIBUTE)
               ? pda_decl_of(tables, PDA_KIND_ATTRIBUTE, attribute)->type
               : PDA_TYPE_NONE;
}

static pda_status spawn_translated(pda_world *world, const pda_tables *known, pda_id character,
                                   const pda_assignment *attributes, size_t count, pda_entity *entity) {
    pda_assignment translated[MOST_ATTRIBUTES];
    for (size_t i = 0; i < count; i++) {
        translated[i].id = pda_translate_id(known, world->tables, PDA_KIND_ATTRIBUTE, attributes[i].id);
        translated[i].value =
            pda_translate_value(known, world->tables, attribute_type(known, attributes[i].id), attributes[i].value);
    }
    return pda_spawn(world, character, count ? translated : NULL, count, entity);
}

pda_status pda_bound_spawn(pda_world *world, const pda_tables *known, pda_id character,
                           const pda_assignment *attributes, size_t count, pda_entity *entity) {
    character = pda_translate_id(known, pda_world_tables(world), PDA_KIND_CHARACTER, character);
    if (!world || world->tables == known || !attributes) return pda_spawn(world, character, attributes, count, entity);
    return count > MOST_ATTRIBUTES ? pda_spawn(NULL, character, attributes, count, entity)
                                   : spawn_translated(world, known, character, attributes, count, entity);
}

pda_status pda_bound_set_many(pda_world *world, const pda_tables *known, pda_id attribute, const pda_entity *entities,
                              const pda_value *values, size_t count) {
    pda_type type = attribute_type(known, attribute);
    attribute = pda_translate_id(known, pda_world_tables(world), PDA_KIND_ATTRIBUTE, attribute);
    if (!world || world->tables == known || !entities || !values || (type != PDA_TYPE_STATE && type < PDA_TYPE_ENUM))
        return pda_set_many(world, attribute, entities, values, count);
    /* If one would fail, none may be written. */
    pda_status status = PDA_OK;
    for (size_t i = 0; i < count && status == PDA_OK; i++)
        status = pda_type_has(known, type, values[i]) ? pda_get_base(world, entities[i], attribute, &(pda_value){0})
                                                      : PDA_BAD_VALUE;
    for (size_t i = 0; i < count && status == PDA_OK; i++)
        status = pda_set(world, entities[i], attribute, pda_translate_value(known, world->tables, type, values[i]));
    return status;
}

pda_value pda_bound_get(pda_world *world, const pda_tables *known, pda_entity entity, pda_id attribute) {
    const pda_tables *tables = pda_world_tables(world);
    pda_value value = 0;
    attribute = pda_translate_id(known, tables, PDA_KIND_ATTRIBUTE, attribute);
    if (pda_get(world, entity, attribute, &value) != PDA_OK) return 0;
    return pda_translate_value(tables, known, attribute_type(tables, attribute), value);
}

pda_status pda_bound_push(pda_world *world, const pda_tables *known, pda_entity entity, pda_id state,
                          const pda_push_def *def) {
    pda_id pushed = pda_translate_id(known, pda_world_tables(world), PDA_KIND_STATE, state);
    pda_push_def translated;
    if (!pda_read_def(def, &translated, sizeof translated)) return PDA_BAD_ARGUMENT;
    if (pushed == PDA_NO_ID || world->tables == known || !translated.variables)
        return pda_push(world, entity, pushed, def);
    if (def->variable_count > PDA_MAX_ARGUMENTS) return PDA_BAD_ARGUMENT;
    pda_rows variables = pda_decl_of(known, PDA_KIND_STATE, state)->members;
    pda_assignment assignments[PDA_MAX_ARGUMENTS];
    for (size_t i = 0; i < def->variable_count; i++) {
        if (def->variables[i].id >= variables.count) return PDA_BAD_ID;
        const pda_decl *variable = &known->decls[variables.first + def->variables[i].id];
        assignments[i].id =
            pda_find_same(known, variable, world->tables, pda_decl_of(world->tables, PDA_KIND_STATE, pushed)->members);
        assignments[i].value = pda_translate_value(known, world->tables, variable->type, def->variables[i].value);
    }
    translated.variables = assignments;
    return pda_push(world, entity, pushed, &translated);
}

static size_t parameter_count(const pda_tables *tables, pda_id input) {
    return input < pda_id_count(tables, PDA_KIND_INPUT) ? tables->inputs[input].parameters : 0;
}

pda_status pda_translated_send(pda_world *world, const pda_tables *known, pda_entity entity, pda_id input,
                               const pda_value *arguments, pda_entity sender) {
    pda_value translated[PDA_MAX_ARGUMENTS];
    input = pda_translate_call(known, pda_world_tables(world), PDA_KIND_INPUT, input, arguments, translated);
    return pda_send(world, entity, input, translated, parameter_count(pda_world_tables(world), input), sender);
}

pda_status pda_bound_explain(pda_world *world, const pda_tables *known, pda_entity entity, pda_id input,
                             const pda_value *arguments, size_t count, pda_entity sender,
                             pda_explanation *explanation) {
    pda_value translated[PDA_MAX_ARGUMENTS];
    if (count != parameter_count(known, input))
        return pda_explain(NULL, entity, input, arguments, count, sender, explanation);
    input = pda_translate_call(known, pda_world_tables(world), PDA_KIND_INPUT, input, arguments, translated);
    return pda_explain(world, entity, input, translated, parameter_count(pda_world_tables(world), input), sender,
                       explanation);
}
