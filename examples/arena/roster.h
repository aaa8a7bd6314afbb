/* Who can be picked, and what an entity is. These work on a world that has reloaded its tables, too. */
#ifndef ROSTER_H
#define ROSTER_H

#include "arena.h"
#include "field.h"

enum { HERO_COUNT = 10, SKILL_COUNT = 4 };

typedef struct Hero {
    pda_id character;
    uint32_t colour;
} Hero;

extern const Hero heroes[HERO_COUNT];

/* What the world's tables call a thing that arena.h has by this id. */
pda_id live_id(const pda_world *world, pda_kind kind, pda_id id);
bool is_a(const pda_world *world, pda_entity entity, pda_id character);
/* A unit that has health left. */
bool is_alive(pda_world *world, pda_entity entity);
Point place_of(pda_world *world, pda_entity entity);

/* Its label, or else its name. `id` is the world's. */
const char *label_of(const pda_world *world, pda_kind kind, pda_id id);
const char *entity_label(pda_world *world, pda_entity entity);
/* The cooldown behind a skill's button, as the world knows it. */
pda_id skill_cooldown(const pda_world *world, int skill);

#endif
