/* The game's questions about entities and declarations, by the ids that it was compiled against. */
#include "translate.h"

static pda_id in_world(const pda_world *world, const pda_tables *known, pda_kind kind, pda_id id) {
    return pda_translate_id(known, pda_world_tables(world), kind, id);
}

bool pda_bound_is(const pda_world *world, const pda_tables *known, pda_entity entity, pda_id character) {
    return pda_is(world, entity, in_world(world, known, PDA_KIND_CHARACTER, character));
}

bool pda_bound_in_state(const pda_world *world, const pda_tables *known, pda_entity entity, pda_id state) {
    return pda_in_state(world, entity, in_world(world, known, PDA_KIND_STATE, state));
}

pda_status pda_bound_get_cooldown(pda_world *world, const pda_tables *known, pda_entity entity, pda_id cooldown,
                                  pda_cooldown_info *info) {
    return pda_get_cooldown(world, entity, in_world(world, known, PDA_KIND_COOLDOWN, cooldown), info);
}

pda_status pda_bound_describe(const pda_world *world, const pda_tables *known, pda_kind kind, pda_id id,
                              pda_info *info) {
    return pda_describe(pda_world_tables(world), kind, in_world(world, known, kind, id), info);
}

pda_status pda_bound_describe_member(const pda_world *world, const pda_tables *known, pda_kind kind, pda_id id,
                                     uint32_t member, pda_info *info) {
    const pda_tables *tables = pda_world_tables(world);
    pda_id found = in_world(world, known, kind, id);
    /* A constant's items have no names, and go by their places. */
    if (found != PDA_NO_ID && tables != known && kind != PDA_KIND_CONSTANT) {
        pda_rows members = pda_decl_of(known, kind, id)->members;
        member = member < members.count ? pda_find_same(known, &known->decls[members.first + member], tables,
                                                        pda_decl_of(tables, kind, found)->members)
                                        : PDA_NO_ID;
    }
    return pda_describe_member(tables, kind, found, member, info);
}

pda_status pda_bound_describe_in(const pda_world *world, const pda_tables *known, pda_id character, pda_kind kind,
                                 pda_id id, pda_info *info) {
    return pda_describe_in(pda_world_tables(world), in_world(world, known, PDA_KIND_CHARACTER, character), kind,
                           in_world(world, known, kind, id), info);
}

pda_status pda_bound_describe_for(pda_world *world, const pda_tables *known, pda_entity entity, pda_kind kind,
                                  pda_id id, pda_info *info) {
    pda_entity_info about;
    pda_status found = pda_get_entity(world, entity, &about);
    pda_status status = pda_describe_in(pda_world_tables(world), found == PDA_OK ? about.character : PDA_NO_ID, kind,
                                        in_world(world, known, kind, id), info);
    return found == PDA_OK ? status : found;
}
