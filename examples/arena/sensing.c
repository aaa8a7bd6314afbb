#include "sensing.h"

#include "roster.h"

#define LOOK_AHEAD PDA_NUMBER(3)
#define CLEARANCE (PDA_ONE * 6 / 10)
#define SWERVE PDA_NUMBER(55)

static pda_number way_round(const Field *field, Point from, pda_number heading) {
    pda_number along_x = pda_cos(heading), along_y = pda_sin(heading);
    for (size_t i = 0; i < field->pillar_count; i++) {
        const Pillar *pillar = &field->pillars[i];
        pda_number dx = pda_sub(pillar->centre.x, from.x), dy = pda_sub(pillar->centre.y, from.y);
        pda_number ahead = pda_add(pda_mul(dx, along_x), pda_mul(dy, along_y));
        pda_number aside = pda_sub(pda_mul(dy, along_x), pda_mul(dx, along_y));
        if (ahead > 0 && ahead < LOOK_AHEAD && pda_abs(aside) < pillar->radius + CLEARANCE)
            return pda_add(heading, aside > 0 ? -SWERVE : SWERVE);
    }
    return heading;
}

pda_value answer_query(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    pda_value known[PDA_MAX_ARGUMENTS];
    if (pda_translate_call(tables, &arena_tables, PDA_KIND_QUERY, query, arguments, known) != ARENA_QUERY_way_round)
        return 0;
    return way_round(user, (Point){known[0], known[1]}, known[2]);
}

pda_entity nearest_unit(pda_world *world, pda_entity asker, Side side, Point point, pda_number reach) {
    pda_number team = arena_get_team(world, asker);
    pda_entity nearest = PDA_NONE;
    for (pda_entity unit = pda_next_entity(world, PDA_NONE); unit; unit = pda_next_entity(world, unit)) {
        if (!is_alive(world, unit)) continue;
        if (side != ANY_SIDE && (arena_get_team(world, unit) == team) != (side == FRIENDS)) continue;
        Point place = place_of(world, unit);
        pda_number distance = pda_length(pda_sub(place.x, point.x), pda_sub(place.y, point.y), 0);
        if (distance >= reach) continue;
        reach = distance;
        nearest = unit;
    }
    return nearest;
}

pda_entity meant_target(pda_world *world, pda_entity hero, Point aim) {
    pda_entity target = nearest_unit(world, hero, FOES, aim, PDA_NUMBER(2));
    if (!target) target = nearest_unit(world, hero, FRIENDS, aim, PDA_ONE * 7 / 10);
    return target;
}
