#include "scene.h"

#include <math.h>

#include "flourishes.h"
#include "movement.h"

enum { GROUND = 0x171d29, GRID = 0x1d2534, STONE = 0x323c52, TILE_METRES = 2, SHORTEST_CAST = 12, DOT_BATCH = 512 };
enum { SIGHT_MARGIN = 160 }; /* pixels */

static Box field_box(const View *view) {
    Spot low = spot_of(view, (Point){-view->field.half_width, -view->field.half_height});
    Spot high = spot_of(view, (Point){view->field.half_width, view->field.half_height});
    return (Box){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void draw_ground(const View *view) {
    Canvas *canvas = view->canvas;
    Box box = field_box(view);
    float tile = TILE_METRES * view->scale;
    draw_box(canvas, (Box){box.x - 2, box.y - 2, box.w + 4, box.h + 4}, solid(STONE));
    draw_box(canvas, box, solid(GROUND));
    for (int i = 1; i * tile < box.w - 1; i++) draw_box(canvas, (Box){box.x + i * tile, box.y, 1, box.h}, solid(GRID));
    for (int i = 1; i * tile < box.h - 1; i++) draw_box(canvas, (Box){box.x, box.y + i * tile, box.w, 1}, solid(GRID));
    draw_ring(canvas, spot_of(view, (Point){0, 0}), 2 * tile, 2, solid(GRID));
}

static void draw_camps(const View *view) {
    Box field = field_box(view);
    float width = to_float(view->field.half_width - constant(view->world, "camp_edge")) * view->scale;
    for (int team = BLUE_TEAM; team <= RED_TEAM; team++) {
        Box camp = {team == BLUE_TEAM ? field.x : field.x + field.w - width, field.y, width, field.h};
        draw_box(view->canvas, camp, faded(side_colour(team), 0.06f));
        draw_text(view->canvas, (Spot){camp.x + width / 2, camp.y + camp.h - 28},
                  (Style){NORMAL, faded(side_colour(team), 0.45f), CENTRE, 0}, "C A M P");
    }
}

static void draw_pillars(const View *view) {
    for (size_t i = 0; i < view->field.pillar_count; i++) {
        Spot spot = spot_of(view, view->field.pillars[i].centre);
        float radius = to_float(view->field.pillars[i].radius) * view->scale;
        draw_disc(view->canvas, (Spot){spot.x + 3, spot.y + 5}, radius, faded(0, 0.35f));
        draw_disc(view->canvas, spot, radius, solid(STONE));
        draw_ring(view->canvas, spot, radius * 0.7f, 2, solid(0x3f4b66));
    }
}

static void draw_hazard(const View *view, pda_entity hazard) {
    Canvas *canvas = view->canvas;
    pda_world *world = view->world;
    Spot spot = spot_of(view, place_of(world, hazard));
    uint32_t colour = look_colour(view, arena_get_look(world, hazard));
    float radius = to_float(arena_get_radius(world, hazard)) * view->scale;
    if (arena_is(world, hazard, ARENA_CHARACTER_Projectile)) {
        Spot tail = spot_toward(spot, to_float(arena_get_facing(world, hazard)), -2.2f * radius);
        draw_line(canvas, tail, spot, radius * 0.35f, faded(colour, 0.4f));
        draw_disc(canvas, spot, radius * 0.6f, faded(colour, 0.25f));
        draw_disc(canvas, spot, radius * 0.3f, solid(colour));
        return;
    }
    draw_disc(canvas, spot, radius, faded(colour, 0.13f));
    draw_ring(canvas, spot, radius, 1.5f, faded(team_colour(view, hazard), 0.7f));
    if (arena_is(world, hazard, ARENA_CHARACTER_Zone)) return;
    /* A bloom is a cross, and a trap a turning star. */
    bool bloom = arena_is(world, hazard, ARENA_CHARACTER_Bloom);
    for (int arm = 0, arms = bloom ? 2 : 3; arm < arms; arm++) {
        float angle = 180.f * arm / arms + (bloom ? 0 : age_of(view, 0));
        draw_line(canvas, spot_toward(spot, angle, radius / 2), spot_toward(spot, angle, -radius / 2),
                  radius / (bloom ? 3.5f : 9), solid(colour));
    }
}

static void draw_corpse(const View *view, pda_entity unit) {
    Spot spot = spot_of(view, place_of(view->world, unit));
    float radius = to_float(body_radius(view->world, unit)) * view->scale * 0.7f;
    for (int angle = 45; angle < 180; angle += 90)
        draw_line(view->canvas, spot_toward(spot, angle, radius), spot_toward(spot, angle, -radius), 3,
                  faded(team_colour(view, unit), 0.45f));
}

static bool is_follower(const View *view, pda_entity unit) {
    return !arena_is(view->world, unit, ARENA_CHARACTER_Hero) &&
           !arena_is(view->world, unit, ARENA_CHARACTER_Slagtyrant);
}

/* An arrowhead, so that the heroes stand out. */
static void draw_follower(const View *view, pda_entity unit, Spot spot, float radius, float facing) {
    Spot tip = spot_toward(spot, facing, radius * 1.3f);
    uint32_t colour = team_colour(view, unit);
    draw_arc(view->canvas, tip, 0, radius * 2.2f, facing + 180, 52, faded(colour, 0.75f));
    if (arena_get_missile(view->world, unit))
        draw_disc(view->canvas, spot_toward(spot, facing, -2), radius * 0.3f, solid(NIGHT));
}

static void draw_body(const View *view, pda_entity unit) {
    Canvas *canvas = view->canvas;
    Spot spot = spot_of(view, place_of(view->world, unit));
    float radius = to_float(body_radius(view->world, unit)) * view->scale;
    float facing = to_float(arena_get_facing(view->world, unit));
    uint32_t side = team_colour(view, unit), rim = unit == view->hero ? INK : side;
    if (is_follower(view, unit)) {
        draw_follower(view, unit, spot, radius, facing);
        return;
    }
    if (unit == view->hero)
        draw_ring(canvas, spot, to_float(arena_get_attack_range(view->world, unit)) * view->scale, 1, faded(INK, 0.1f));
    draw_disc(canvas, (Spot){spot.x + 2, spot.y + 3}, radius, faded(0, 0.35f));
    if (arena_is(view->world, unit, ARENA_CHARACTER_Slagtyrant))
        for (int spike = 0; spike < 8; spike++)
            draw_arc(canvas, spot, 0, radius * 1.2f, facing + 45 * spike, 16, solid(rim));
    draw_arc(canvas, spot, radius, radius * 1.35f, facing, 40, solid(rim));
    draw_disc(canvas, spot, radius, solid(rim));
    draw_disc(canvas, spot, radius - 3, solid(NIGHT));
    draw_disc(canvas, spot, radius - 3, faded(side, 0.4f));
    if (arena_is(view->world, unit, ARENA_CHARACTER_Hero))
        draw_text(canvas, (Spot){spot.x, spot.y - 7}, (Style){SMALL, solid(hero_colour(view, unit)), CENTRE, 0}, "%.3s",
                  character_of(view->world, unit).label);
}

/* Above: health, and each status as a clock. Below: what it is casting. */
static void draw_gauges(const View *view, pda_entity unit) {
    Canvas *canvas = view->canvas;
    Spot spot = spot_of(view, place_of(view->world, unit));
    float radius = to_float(body_radius(view->world, unit)) * view->scale;
    Box bar = {spot.x - 1.4f * radius, spot.y - radius - 13, 2.8f * radius, 5};
    /* Any more, and a melee could not be read. */
    if (is_follower(view, unit)) {
        if (arena_get_hp(view->world, unit) < arena_get_max_hp(view->world, unit))
            draw_health(view, unit, (Box){spot.x - radius, spot.y - radius - 6, 2 * radius, 2});
        return;
    }
    draw_health(view, unit, bar);

    Spot clock = {bar.x + 5, bar.y - 8};
    Frame frame, cast = {0};
    for (uint32_t i = 0; read_frame(view, unit, i, &frame); i++) {
        if (frame.is_cast) cast = frame;
        if (!frame.is_status) continue;
        draw_disc(canvas, clock, 6, solid(NIGHT));
        draw_arc(canvas, clock, 0, 5, 180 * frame.left - 90, 360 * frame.left, solid(icon_colour(frame.state.icon)));
        clock.x += 12;
    }
    if (cast.info.duration < PDA_TICKS(SHORTEST_CAST)) return;
    draw_bar(canvas, (Box){bar.x, spot.y + radius + 8, bar.w, 3}, 1 - cast.left, GOLD);
    draw_text(canvas, (Spot){spot.x, spot.y + radius + 12}, (Style){SMALL, solid(GOLD), CENTRE, 0}, "%s",
              cast.state.label);
}

/* So that players find themselves, and one another, in a melee. */
static void draw_player_marks(const View *view) {
    for (int number = 0; number < SEATS; number++) {
        pda_entity hero = view->state->seats[number].hero;
        if (!is_alive(view->world, hero)) continue;
        Spot spot = spot_of(view, place_of(view->world, hero));
        spot.y -= to_float(body_radius(view->world, hero)) * view->scale + 28;
        if (hero == view->hero)
            draw_arc(view->canvas, spot, 0, 13, -90, 64, solid(INK));
        else
            draw_text(view->canvas, (Spot){spot.x, spot.y - 14},
                      (Style){NORMAL, solid(team_colour(view, hero)), CENTRE, 0}, "P%d", number + 1);
    }
}

typedef enum Layer { HAZARDS, CORPSES, LIVING, NO_LAYER } Layer;

static Layer layer_of(pda_world *world, pda_entity entity) {
    if (arena_is(world, entity, ARENA_CHARACTER_Unit)) return is_alive(world, entity) ? LIVING : CORPSES;
    return arena_is(world, entity, ARENA_CHARACTER_Hazard) ? HAZARDS : NO_LAYER;
}

static bool is_in_sight(const View *view, pda_entity entity) {
    Spot spot = spot_of(view, place_of(view->world, entity));
    return SDL_PointInFRect(
        &spot, &(Box){-SIGHT_MARGIN, -SIGHT_MARGIN, CANVAS_WIDTH + 2 * SIGHT_MARGIN, CANVAS_HEIGHT + 2 * SIGHT_MARGIN});
}

static void draw_each(const View *view, Layer layer, void (*draw)(const View *, pda_entity)) {
    pda_world *world = view->world;
    for (pda_entity entity = pda_next_entity(world, PDA_NONE); entity; entity = pda_next_entity(world, entity))
        if (layer_of(world, entity) == layer && is_in_sight(view, entity)) draw(view, entity);
}

void draw_scene(const View *view) {
    Box box = field_box(view);
    draw_ground(view);
    if (view->state->referee) draw_camps(view);
    SDL_RenderSetClipRect(view->canvas->renderer, &(SDL_Rect){box.x, box.y, box.w, box.h});
    draw_each(view, CORPSES, draw_corpse);
    draw_each(view, HAZARDS, draw_hazard);
    draw_pillars(view);
    draw_running(view);
    draw_each(view, LIVING, draw_body);
    SDL_RenderSetClipRect(view->canvas->renderer, NULL);
    draw_each(view, LIVING, draw_gauges);
    draw_player_marks(view);
    draw_flashes(view);
}

typedef struct Dots {
    uint32_t colour;
    float size;
    int count;
    Box boxes[DOT_BATCH];
} Dots;

static void flush_dots(const View *view, Dots *dots) {
    SDL_Color colour = solid(dots->colour);
    SDL_SetRenderDrawColor(view->canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectsF(view->canvas->renderer, dots->boxes, dots->count);
    dots->count = 0;
}

void draw_crowd(const View *view) {
    pda_world *world = view->world;
    float size = fmaxf(2, 1.2f * view->scale);
    Dots blues = {.colour = BLUE, .size = size}, reds = {.colour = RED, .size = size};
    Dots corpses = {.colour = STONE, .size = size}, hazards = {.colour = GOLD, .size = size / 2};
    draw_box(view->canvas, field_box(view), solid(GROUND));
    for (pda_entity entity = pda_next_entity(world, PDA_NONE); entity; entity = pda_next_entity(world, entity)) {
        Layer layer = layer_of(world, entity);
        Dots *dots = layer == CORPSES                    ? &corpses
                     : layer != LIVING                   ? &hazards
                     : team_colour(view, entity) == BLUE ? &blues
                                                         : &reds;
        Spot spot = spot_of(view, place_of(world, entity));
        dots->boxes[dots->count++] = (Box){spot.x - dots->size / 2, spot.y - dots->size / 2, dots->size, dots->size};
        if (dots->count == DOT_BATCH) flush_dots(view, dots);
    }
    flush_dots(view, &corpses);
    flush_dots(view, &blues);
    flush_dots(view, &reds);
    flush_dots(view, &hazards);
}
