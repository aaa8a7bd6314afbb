#include "roster.h"

const Hero heroes[HERO_COUNT] = {
    {ARENA_CHARACTER_Cindermage, 0xff8a3d}, {ARENA_CHARACTER_Rimebow, 0x8fdcff},
    {ARENA_CHARACTER_Doomaxe, 0xd9626b},    {ARENA_CHARACTER_Voltwitch, 0xf5e05a},
    {ARENA_CHARACTER_Gloamstep, 0xa98bf5},  {ARENA_CHARACTER_Bonepiper, 0xc9d6b0},
    {ARENA_CHARACTER_Mirrorjack, 0xf59ad8}, {ARENA_CHARACTER_Dawnwarden, 0xffe9b8},
    {ARENA_CHARACTER_Ironheron, 0x7fe0b5},  {ARENA_CHARACTER_Boltwright, 0xd6a56a},
};

pda_id live_id(const pda_world *world, pda_kind kind, pda_id id) {
    return pda_translate_id(&arena_tables, pda_world_tables(world), kind, id);
}

bool is_a(const pda_world *world, pda_entity entity, pda_id character) {
    return pda_is(world, entity, live_id(world, PDA_KIND_CHARACTER, character));
}

bool is_alive(pda_world *world, pda_entity entity) {
    return arena_get_hp(world, entity) > 0;
}

Point place_of(pda_world *world, pda_entity entity) {
    return (Point){arena_get_x(world, entity), arena_get_y(world, entity)};
}

const char *label_of(const pda_world *world, pda_kind kind, pda_id id) {
    pda_info info;
    if (pda_describe(pda_world_tables(world), kind, id, &info) != PDA_OK) return "?";
    return *info.label ? info.label : info.name;
}

const char *entity_label(pda_world *world, pda_entity entity) {
    pda_entity_info info;
    if (pda_get_entity(world, entity, &info) != PDA_OK) return "Something";
    return label_of(world, PDA_KIND_CHARACTER, info.character);
}

pda_id skill_cooldown(const pda_world *world, int skill) {
    static const pda_id slots[SKILL_COUNT] = {ARENA_COOLDOWN_slot1, ARENA_COOLDOWN_slot2, ARENA_COOLDOWN_slot3,
                                              ARENA_COOLDOWN_slot4};
    return live_id(world, PDA_KIND_COOLDOWN, slots[skill]);
}
