/* Who can be picked, and what things are called. All of it is read from the world's tables, so it follows a reload. */
#ifndef ROSTER_H
#define ROSTER_H

#include "arena.h"
#include "field.h"

enum { SKILL_COUNT = 4 };
/* The values of `team`. */
enum { BLUE_TEAM = 1, RED_TEAM, BOSS_TEAM };

extern const pda_id skill_cooldowns[SKILL_COUNT];

/* The name of something that the game spawns or pushes and these tables lack, or NULL. */
const char *missing_part(const pda_tables *tables);

/* The heroes are the heirs of Hero that have a label. */
int hero_count(const pda_world *world);
/* The world's id for one of them, counted from 0; or PDA_NO_ID. */
pda_id hero_at(const pda_world *world, int64_t place);

/* A unit that has health left. */
bool is_alive(pda_world *world, pda_entity entity);
int team_of(pda_world *world, pda_entity entity);
Point place_of(pda_world *world, pda_entity entity);
/* What the world's tables now give a <const>, or 0. */
pda_value constant(const pda_world *world, const char *name);

/* `id` is the world's. Without a label, the name stands in for it. */
pda_info described(const pda_world *world, pda_kind kind, pda_id id);
pda_info character_of(pda_world *world, pda_entity entity);

#endif
