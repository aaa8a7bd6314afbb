#include "sensing.h"

#include "roster.h"

#define LOOK_AHEAD PDA_NUMBER(3)
#define CLEARANCE (PDA_ONE * 6 / 10)
#define SWERVE PDA_NUMBER(55)
#define NEAR_AIM PDA_NUMBER(2)
#define UNDER_AIM (PDA_ONE * 7 / 10)

pda_number way_round(void *user, pda_number x, pda_number y, pda_number heading) {
    const Field *field = user;
    pda_number along_x = pda_cos(heading), along_y = pda_sin(heading);
    for (size_t i = 0; i < field->pillar_count; i++) {
        const Pillar *pillar = &field->pillars[i];
        pda_number dx = pda_sub(pillar->centre.x, x), dy = pda_sub(pillar->centre.y, y);
        pda_number ahead = pda_add(pda_mul(dx, along_x), pda_mul(dy, along_y));
        pda_number aside = pda_sub(pda_mul(dy, along_x), pda_mul(dx, along_y));
        if (ahead > 0 && ahead < LOOK_AHEAD && pda_abs(aside) < pillar->radius + CLEARANCE)
            return pda_add(heading, aside > 0 ? -SWERVE : SWERVE);
    }
    return heading;
}

static pda_number distance_to(pda_world *world, pda_entity unit, Point point) {
    Point place = place_of(world, unit);
    return pda_length(pda_sub(place.x, point.x), pda_sub(place.y, point.y), 0);
}

pda_entity nearest_unit(pda_world *world, pda_entity asker, Side side, Point point, pda_number reach) {
    pda_number team = arena_get_team(world, asker);
    pda_entity nearest = PDA_NONE;
    for (pda_entity unit = pda_next_entity(world, PDA_NONE); unit; unit = pda_next_entity(world, unit)) {
        if (!is_alive(world, unit)) continue;
        if (side != ANY_SIDE && (arena_get_team(world, unit) == team) != (side == FRIENDS)) continue;
        pda_number distance = distance_to(world, unit, point);
        if (distance >= reach) continue;
        reach = distance;
        nearest = unit;
    }
    return nearest;
}

/* The tables are asked, so no skill's range or kind of target is known here. */
static bool guard_refuses(pda_world *world, pda_entity hero, pda_id skill, pda_entity target, Point aim) {
    pda_explanation would;
    pda_bound_explain(world, &arena_tables, hero, skill, (pda_value[]){target, aim.x, aim.y}, 3, PDA_NONE, &would);
    return !would.taken && would.why == PDA_WHY_GUARD;
}

pda_entity skill_target(pda_world *world, pda_entity hero, pda_id skill, Point aim) {
    pda_entity target = nearest_unit(world, hero, FOES, aim, NEAR_AIM);
    if (!target) target = nearest_unit(world, hero, FRIENDS, aim, UNDER_AIM);
    if (!guard_refuses(world, hero, skill, target, aim)) return target;
    pda_number reach = PDA_MAX;
    for (pda_entity unit = pda_next_entity(world, PDA_NONE); unit; unit = pda_next_entity(world, unit)) {
        pda_number distance = distance_to(world, unit, aim);
        if (distance >= reach || !arena_is(world, unit, ARENA_CHARACTER_Unit) ||
            guard_refuses(world, hero, skill, unit, aim))
            continue;
        reach = distance;
        target = unit;
    }
    return target;
}

pda_entity attack_target(pda_world *world, pda_entity hero, Point aim) {
    pda_entity meant = nearest_unit(world, hero, FOES, aim, NEAR_AIM);
    pda_number reach = arena_get_attack_range(world, hero);
    Point from = place_of(world, hero);
    return meant && distance_to(world, meant, from) <= reach ? meant : nearest_unit(world, hero, FOES, from, reach);
}

Census take_census(pda_world *world) {
    Census census = {0};
    for (pda_entity entity = pda_next_entity(world, PDA_NONE); entity; entity = pda_next_entity(world, entity)) {
        census.entities++;
        if (arena_is(world, entity, ARENA_CHARACTER_Hero))
            ++*(is_alive(world, entity) ? &census.standing[team_of(world, entity) != BLUE_TEAM] : &census.fallen);
    }
    return census;
}
