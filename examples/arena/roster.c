#include "roster.h"

const pda_id skill_cooldowns[SKILL_COUNT] = {ARENA_COOLDOWN_slot1, ARENA_COOLDOWN_slot2, ARENA_COOLDOWN_slot3,
                                             ARENA_COOLDOWN_slot4};

const char *missing_part(const pda_tables *tables) {
    static const struct {
        pda_kind kind;
        const char *name;
    } parts[] = {{PDA_KIND_CHARACTER, "Referee"},
                 {PDA_KIND_CHARACTER, "Hero"},
                 {PDA_KIND_STATE, "Contender"},
                 {PDA_KIND_STATE, "Player"},
                 {PDA_KIND_STATE, "Bot"}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (pda_find(tables, parts[i].kind, parts[i].name, &(pda_id){0}) != PDA_OK) return parts[i].name;
    return NULL;
}

pda_id hero_at(const pda_world *world, int64_t place) {
    const pda_tables *tables = pda_world_tables(world);
    pda_id hero = arena_id(world, PDA_KIND_CHARACTER, ARENA_CHARACTER_Hero);
    pda_info about;
    for (pda_id id = 0; place >= 0 && pda_describe(tables, PDA_KIND_CHARACTER, id, &about) == PDA_OK; id++)
        if (pda_extends(tables, id, hero) && *about.label && !place--) return id;
    return PDA_NO_ID;
}

int hero_count(const pda_world *world) {
    int count = 0;
    while (hero_at(world, count) != PDA_NO_ID) count++;
    return count;
}

bool is_alive(pda_world *world, pda_entity entity) {
    return arena_get_hp(world, entity) > 0;
}

int team_of(pda_world *world, pda_entity entity) {
    return (int)PDA_WHOLE(arena_get_team(world, entity));
}

Point place_of(pda_world *world, pda_entity entity) {
    pda_place place;
    pda_get_place(world, entity, &place);
    return (Point){place.x, place.y};
}

pda_value constant(const pda_world *world, const char *name) {
    pda_id id;
    return pda_find(pda_world_tables(world), PDA_KIND_CONSTANT, name, &id) == PDA_OK
               ? described(world, PDA_KIND_CONSTANT, id).value
               : 0;
}

pda_info described(const pda_world *world, pda_kind kind, pda_id id) {
    pda_info about;
    if (pda_describe(pda_world_tables(world), kind, id, &about) != PDA_OK) about.name = "Something";
    if (!*about.label) about.label = about.name;
    return about;
}

pda_info character_of(pda_world *world, pda_entity entity) {
    pda_entity_info info;
    return described(world, PDA_KIND_CHARACTER,
                     pda_get_entity(world, entity, &info) == PDA_OK ? info.character : PDA_NO_ID);
}
