#include "flourishes.h"

#include <math.h>

#include "movement.h"

enum { SWING_TICKS = 16, FLASH_TICKS = 20, TRACER_TICKS = 6, NUMBER_TICKS = 45 };

/* Every clip is a swing of the arm, over and over. */
static void draw_clip(const View *view, const Running *clip, Spot spot, float radius) {
    float phase = fmodf(age_of(view, clip->tick), SWING_TICKS) / SWING_TICKS;
    float angle = to_float(arena_get_facing(view->world, clip->entity)) + 120 * phase - 60;
    draw_arc(view->canvas, spot, radius * 1.5f, radius * 1.5f + 4, angle, 60, faded(INK, 0.55f));
}

static void draw_effect(const View *view, const Running *effect, Spot spot, float radius) {
    uint32_t colour = look_colour(view, effect->look);
    float turn = 4 * age_of(view, effect->tick) + (float)(effect->instance % 360);
    if (effect->radius) radius = to_float(effect->radius) * view->scale - 5;
    draw_disc(view->canvas, spot, radius + 5, faded(colour, effect->radius ? 0.08f : 0.25f));
    for (int i = 0; i < 3; i++)
        draw_arc(view->canvas, spot, radius + 4, radius + 6, turn + 120 * i, 70, faded(colour, 0.8f));
}

static void draw_ice(const View *view, Spot spot, float radius) {
    for (int i = 0; i < 6; i++)
        draw_line(view->canvas, spot_toward(spot, 60 * i, radius * 1.7f), spot_toward(spot, 60 * i + 60, radius * 1.7f),
                  3, solid(0xcdf1ff));
}

void draw_running(const View *view) {
    for (size_t i = 0; i < view->effects->running_count; i++) {
        const Running *running = &view->effects->running[i];
        if (!is_alive(view->world, running->entity)) continue;
        Spot spot = spot_of(view, place_of(view->world, running->entity));
        float radius = to_float(body_radius(view->world, running->entity)) * view->scale;
        switch (running->kind) {
        case RUNNING_CLIP: draw_clip(view, running, spot, radius); break;
        case RUNNING_EFFECT: draw_effect(view, running, spot, radius); break;
        case RUNNING_ICE: draw_ice(view, spot, radius); break;
        }
    }
}

/* What the player deals and takes stands out from the rest. Numbers that come together fly apart. */
static void draw_number(const View *view, const Flash *flash, float phase) {
    float amount = to_float(flash->size), side = (float)((flash - view->effects->flashes) * 3 % 7) - 3;
    bool dealt = view->hero && flash->by == view->hero, taken = flash->entity == view->hero;
    if (!dealt && !taken && arena_is(view->world, flash->entity, ARENA_CHARACTER_Minion)) return;
    uint32_t colour = amount > 0 ? GREEN : taken ? RED : dealt ? GOLD : DIM;
    Font font = !dealt && !taken ? SMALL : dealt || fabsf(amount) >= 60 ? LARGE : NORMAL;
    Spot spot = spot_of(view, flash->from);
    spot = (Spot){spot.x + side * (8 + 10 * phase), spot.y - view->scale * (1.5f + 1.3f * sqrtf(phase))};
    draw_text(view->canvas, spot, (Style){font, faded(colour, 2 - 2 * phase), CENTRE, 0}, "%s%.0f",
              amount > 0 ? "+" : "", fabsf(amount));
    if (dealt && is_alive(view->world, flash->entity))
        draw_disc(view->canvas, spot_of(view, place_of(view->world, flash->entity)),
                  to_float(body_radius(view->world, flash->entity)) * view->scale, faded(INK, 0.9f - 6 * phase));
}

static void draw_death(const View *view, const Flash *flash, float phase) {
    Spot spot = spot_of(view, flash->from);
    float reach = to_float(body_radius(view->world, flash->entity)) * view->scale * (1 + 2.5f * sqrtf(phase));
    for (int angle = 0; angle < 360; angle += 40)
        draw_line(view->canvas, spot_toward(spot, angle, reach * (0.6f + 0.4f * phase)),
                  spot_toward(spot, angle, reach), 3, faded(team_colour(view, flash->entity), 1 - phase));
}

static void draw_burst(const View *view, const Flash *flash, float phase) {
    uint32_t colour = look_colour(view, flash->look);
    Spot spot = spot_of(view, flash->from);
    float radius = to_float(flash->size) * view->scale, front = radius * (0.5f + sqrtf(phase) / 2);
    float facing = to_float(flash->facing), spread = to_float(flash->spread);
    draw_arc(view->canvas, spot, 0, radius, facing, spread, faded(colour, 0.45f * (1 - phase)));
    draw_arc(view->canvas, spot, front - 3, front, facing, spread, faded(colour, 1 - phase));
}

static void draw_beam(const View *view, const Flash *flash, float phase) {
    Spot from = spot_of(view, flash->from), to = spot_of(view, flash->to);
    draw_line(view->canvas, from, to, 9, faded(look_colour(view, flash->look), 0.35f * (1 - phase)));
    draw_line(view->canvas, from, to, 3, faded(look_colour(view, flash->look), 1 - phase));
}

/* A rivet lands at once, and its sound is all that the tables say of it. */
static void draw_tracer(const View *view, const Flash *flash, float phase) {
    if (flash->look != pda_text_of("rivet")) return;
    Spot from = spot_of(view, flash->from);
    float length = to_float(arena_get_attack_range(view->world, flash->entity)) * view->scale;
    draw_line(view->canvas, from, spot_toward(from, to_float(flash->facing), length), 2, faded(GOLD, 1 - phase));
}

void draw_flashes(const View *view) {
    static const struct {
        int ticks;
        void (*draw)(const View *view, const Flash *flash, float phase);
    } kinds[FLASH_WORDS + 1] = {
        [FLASH_NUMBER] = {NUMBER_TICKS, draw_number}, [FLASH_BURST] = {FLASH_TICKS, draw_burst},
        [FLASH_BEAM] = {FLASH_TICKS, draw_beam},      [FLASH_SOUND] = {TRACER_TICKS, draw_tracer},
        [FLASH_DEATH] = {FLASH_TICKS, draw_death},
    };
    for (const Flash *flash = view->effects->flashes; flash < view->effects->flashes + MOST_FLASHES; flash++) {
        if (!kinds[flash->kind].draw) continue;
        float phase = age_of(view, flash->tick) / kinds[flash->kind].ticks;
        if (phase >= 0 && phase < 1) kinds[flash->kind].draw(view, flash, phase);
    }
}
