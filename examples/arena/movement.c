#include "movement.h"

#include "roster.h"

enum { MOST_SEPARATED = 96 };
/* A tick's worth. It is less than a step, so that a dash goes through a crowd. */
#define NUDGE (PDA_ONE * 5 / 100)

typedef struct Physics {
    pda_world *world;
    Field field;
} Physics;

typedef struct Body {
    pda_entity unit;
    Point place, nudge;
    pda_number radius;
} Body;

pda_number body_radius(const pda_world *world, pda_entity unit) {
    if (arena_is(world, unit, ARENA_CHARACTER_Hero)) return PDA_ONE * 6 / 10;
    return arena_is(world, unit, ARENA_CHARACTER_Slagtyrant) ? PDA_ONE * 12 / 10 : PDA_ONE * 4 / 10;
}

/* The vector of that length from one point toward another, or along x if they are the same. */
static Point toward(Point from, Point to, pda_number length) {
    pda_number dx = to.x - from.x, dy = to.y - from.y, distance = pda_length(dx, dy, 0);
    if (!distance) return (Point){length, 0};
    return (Point){pda_mul_div(dx, length, distance), pda_mul_div(dy, length, distance)};
}

static bool overlap(Point a, Point b, pda_number reach) {
    return pda_abs(a.x - b.x) < reach && pda_abs(a.y - b.y) < reach && pda_length(a.x - b.x, a.y - b.y, 0) < reach;
}

static void step_body(const Physics *physics, pda_entity unit, Point step) {
    const Field *field = &physics->field;
    pda_number radius = body_radius(physics->world, unit);
    Point place = place_of(physics->world, unit);
    place.x = pda_clamp(pda_add(place.x, step.x), radius - field->half_width, field->half_width - radius);
    place.y = pda_clamp(pda_add(place.y, step.y), radius - field->half_height, field->half_height - radius);
    for (size_t i = 0; i < field->pillar_count; i++) {
        const Pillar *pillar = &field->pillars[i];
        if (!overlap(place, pillar->centre, pillar->radius + radius)) continue;
        Point out = toward(pillar->centre, place, pillar->radius + radius);
        place = (Point){pillar->centre.x + out.x, pillar->centre.y + out.y};
    }
    arena_set_x(physics->world, unit, place.x);
    arena_set_y(physics->world, unit, place.y);
}

static void on_move_body(void *user, const pda_event *event, pda_number dx, pda_number dy) {
    step_body(user, event->entity, (Point){dx, dy});
}

/* Whoever spawned a unit, its steps are the game's to make. */
static void on_spawned(void *user, const pda_event *event) {
    const Physics *physics = user;
    if (arena_is(physics->world, event->entity, ARENA_CHARACTER_Unit))
        arena_set_game_physics(physics->world, event->entity, true);
}

void move_bodies(pda_world *world, Field field) {
    static const arena_handlers handlers = {.on_move_body = on_move_body, .spawned = on_spawned};
    arena_dispatch(world, &handlers, &(Physics){world, field});
}

static void nudge_apart(Body *a, Body *b) {
    if (!overlap(a->place, b->place, a->radius + b->radius)) return;
    Point push = toward(a->place, b->place, NUDGE);
    if (a->radius <= b->radius) a->nudge = (Point){a->nudge.x - push.x, a->nudge.y - push.y};
    if (b->radius <= a->radius) b->nudge = (Point){b->nudge.x + push.x, b->nudge.y + push.y};
}

void separate_bodies(pda_world *world, Field field) {
    Body bodies[MOST_SEPARATED];
    size_t count = 0;
    for (pda_entity unit = pda_next_entity(world, PDA_NONE); unit && count < MOST_SEPARATED;
         unit = pda_next_entity(world, unit))
        if (is_alive(world, unit))
            bodies[count++] = (Body){unit, place_of(world, unit), {0, 0}, body_radius(world, unit)};

    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++) nudge_apart(&bodies[a], &bodies[b]);
    for (size_t i = 0; i < count; i++)
        if (bodies[i].nudge.x || bodies[i].nudge.y)
            step_body(&(Physics){world, field}, bodies[i].unit, bodies[i].nudge);
}
