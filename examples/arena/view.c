#include "view.h"

#include <math.h>
#include <string.h>

View view_of(Canvas *canvas, pda_world *world, const Effects *effects, Field field, pda_entity hero) {
    float scale = fminf((CANVAS_WIDTH - 24) / to_float(2 * field.half_width),
                        (FIELD_HEIGHT - 12) / to_float(2 * field.half_height));
    return (View){canvas, world, effects, field, {0, 0}, scale, hero};
}

float to_float(pda_number number) {
    return (float)PDA_TO_DOUBLE(number);
}

float to_seconds(const View *view, pda_time time) {
    return to_float(time) / pda_tick_rate(pda_world_tables(view->world));
}

float age_of(const View *view, uint32_t tick) {
    return (float)((int64_t)pda_tick_count(view->world) - tick);
}

Spot spot_of(const View *view, Point point) {
    return (Spot){CANVAS_WIDTH / 2.f + to_float(pda_sub(point.x, view->focus.x)) * view->scale,
                  TOP_HEIGHT + FIELD_HEIGHT / 2.f + to_float(pda_sub(point.y, view->focus.y)) * view->scale};
}

Point point_at(const View *view, SDL_Point pixel) {
    Spot origin = spot_of(view, (Point){0, 0});
    return (Point){(pda_number)((pixel.x - origin.x) / view->scale * PDA_ONE),
                   (pda_number)((pixel.y - origin.y) / view->scale * PDA_ONE)};
}

uint32_t team_colour(const View *view, pda_entity entity) {
    pda_number team = arena_get_team(view->world, entity);
    return team == PDA_ONE ? BLUE : team ? RED : GREEN;
}

uint32_t body_colour(const View *view, pda_entity unit) {
    for (int i = 0; i < HERO_COUNT; i++)
        if (is_a(view->world, unit, heroes[i].character)) return heroes[i].colour;
    if (is_a(view->world, unit, ARENA_CHARACTER_Slagtyrant)) return 0x8a3a22;
    return team_colour(view, unit) == BLUE ? 0x2b5488 : 0x8a3540;
}

uint32_t icon_colour(const char *name) {
    static const struct {
        uint32_t colour;
        const char *names;
    } palette[] = {
        {0xff8a3d, "ember ember_trap brand burn flame_fan starfall slam eruption slag_pool enraged blast_charge"},
        {0x8fdcff, "frost_arrow great_arrow chill slow tailwind haste shield aegis ward"},
        {0xf5e05a, "spark lightning static tempest stun overdrive ray invulnerable absolve vigil"},
        {0x7fe08f, "bloom poison knife gale mend regenerate root"},
        {0xc09bff, "siphon dirge hush silence shard glint pilfer reckoning shadowrun"},
        {0xff6b7a, "red_thirst hamstring sweep"},
    };
    size_t length = name ? strlen(name) : 0;
    for (size_t i = 0; length && i < sizeof palette / sizeof *palette; i++)
        for (const char *names = palette[i].names, *at = names; (at = strstr(at, name)); at++)
            if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return palette[i].colour;
    return 0xd8d4c4;
}

uint32_t look_colour(const View *view, pda_text look) {
    return icon_colour(pda_text_string(pda_world_tables(view->world), look));
}

void draw_health(const View *view, pda_entity unit, Box box) {
    pda_world *world = view->world;
    const float parts[] = {to_float(arena_get_hp(world, unit)), to_float(arena_get_plating(world, unit)),
                           to_float(arena_get_shield(world, unit))};
    const uint32_t colours[] = {unit == view->hero ? GREEN : team_colour(view, unit), GOLD, INK};
    float whole = to_float(arena_get_max_hp(world, unit)) + to_float(arena_get_max_plating(world, unit));
    whole = fmaxf(whole, parts[0] + parts[1] + parts[2]);
    draw_bar(view->canvas, box, 0, 0);
    for (int i = 0; i < 3 && whole > 0; i++) {
        float width = box.w * parts[i] / whole;
        draw_box(view->canvas, (Box){box.x, box.y, width, box.h}, solid(colours[i]));
        box.x += width;
    }
}

bool read_frame(const View *view, pda_entity entity, uint32_t index, Frame *frame) {
    if (pda_get_frame(view->world, entity, index, &frame->info) != PDA_OK) return false;
    float left = to_float(frame->info.time_left), whole = left + to_float(frame->info.age);
    frame->left = frame->info.timed && whole > 0 ? left / whole : 1;
    return pda_describe(pda_world_tables(view->world), PDA_KIND_STATE, frame->info.state, &frame->state) == PDA_OK;
}

bool is_status(const Frame *frame) {
    return !frame->info.base && *frame->state.icon;
}

bool is_cast(const Frame *frame) {
    return frame->info.timed && !*frame->state.icon && *frame->state.label;
}
