/* Calls by the ids and values of the tables that a game was compiled against, on a world that may run a later version
 * of them. Things are then matched by name, and what the world's tables lack is PDA_BAD_ID. The generated header is
 * built on these; a game has little need to call them itself. */
#ifndef PDA_BOUND_H
#define PDA_BOUND_H

#include "debug.h"
#include "reflect.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most parameters that anything has. */
#define PDA_MAX_ARGUMENTS 30

/* What `to` calls the thing that `from` has by this id, following `was`; or PDA_NO_ID. */
pda_id pda_translate_id(const pda_tables *from, const pda_tables *to, pda_kind kind, pda_id id);
/* The same for a value of one of `from`'s types. A state or an enum's value that is gone gives the default. */
pda_value pda_translate_value(const pda_tables *from, const pda_tables *to, pda_type type, pda_value value);
/* The same for the arguments of an input, action or query. New parameters take their defaults. Gives the new id. */
pda_id pda_translate_call(const pda_tables *from, const pda_tables *to, pda_kind kind, pda_id id,
                          const pda_value *arguments, pda_value translated[PDA_MAX_ARGUMENTS]);

/* Each is the call of the same name without "bound", with `known` for the tables that its ids and values are of. */
pda_status pda_bound_spawn(pda_world *world, const pda_tables *known, pda_id character,
                           const pda_assignment *attributes, size_t count, pda_entity *entity);
pda_status pda_bound_set_many(pda_world *world, const pda_tables *known, pda_id attribute, const pda_entity *entities,
                              const pda_value *values, size_t count);
pda_status pda_bound_push(pda_world *world, const pda_tables *known, pda_entity entity, pda_id state,
                          const pda_push_def *def);
pda_status pda_bound_explain(pda_world *world, const pda_tables *known, pda_entity entity, pda_id input,
                             const pda_value *arguments, size_t count, pda_entity sender, pda_explanation *explanation);
bool pda_bound_is(const pda_world *world, const pda_tables *known, pda_entity entity, pda_id character);
bool pda_bound_in_state(const pda_world *world, const pda_tables *known, pda_entity entity, pda_id state);
pda_status pda_bound_get_cooldown(pda_world *world, const pda_tables *known, pda_entity entity, pda_id cooldown,
                                  pda_cooldown_info *info);
/* These tell what the world's tables now say of a thing, so its `type` and `value` are theirs too. */
pda_status pda_bound_describe(const pda_world *world, const pda_tables *known, pda_kind kind, pda_id id,
                              pda_info *info);
pda_status pda_bound_describe_member(const pda_world *world, const pda_tables *known, pda_kind kind, pda_id id,
                                     uint32_t member, pda_info *info);
pda_status pda_bound_describe_in(const pda_world *world, const pda_tables *known, pda_id character, pda_kind kind,
                                 pda_id id, pda_info *info);
/* pda_describe_in for an entity's own character, which `known` need not have. */
pda_status pda_bound_describe_for(pda_world *world, const pda_tables *known, pda_entity entity, pda_kind kind,
                                  pda_id id, pda_info *info);
/* The attribute's value, or its type's default where pda_get would fail. */
pda_value pda_bound_get(pda_world *world, const pda_tables *known, pda_entity entity, pda_id attribute);
/* The slow half of pda_bound_send. */
pda_status pda_translated_send(pda_world *world, const pda_tables *known, pda_entity entity, pda_id input,
                               const pda_value *arguments, pda_entity sender);

static inline pda_status pda_bound_send(pda_world *world, const pda_tables *known, pda_entity entity, pda_id input,
                                        const pda_value *arguments, size_t count, pda_entity sender) {
    /* A world begins with its tables. */
    return PDA_LIKELY(!world || *(const pda_tables *const *)(void *)world == known)
               ? pda_send(world, entity, input, arguments, count, sender)
               : pda_translated_send(world, known, entity, input, arguments, sender);
}

#ifdef __cplusplus
}
#endif
#endif
