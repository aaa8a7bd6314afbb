#include "view.h"

#include <math.h>
#include <string.h>

View view_of(Canvas *canvas, const Game *game, const Effects *effects, pda_entity hero) {
    float scale = fminf((CANVAS_WIDTH - 24) / to_float(2 * game->field.half_width),
                        (FIELD_HEIGHT - 12) / to_float(2 * game->field.half_height));
    return (View){canvas, game->world, effects, &game->state, game->field, {0, 0}, scale, hero, false};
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

uint32_t side_colour(int team) {
    return team == BLUE_TEAM ? BLUE : team == RED_TEAM ? RED : team == BOSS_TEAM ? VIOLET : GREEN;
}

uint32_t team_colour(const View *view, pda_entity entity) {
    return side_colour(team_of(view->world, entity));
}

uint32_t hero_colour(const View *view, pda_entity hero) {
    return icon_colour(character_of(view->world, hero).icon);
}

uint32_t icon_colour(const char *name) {
    static const struct {
        uint32_t colour;
        const char *names;
    } palette[] = {
        {0xff8a3d,
         "cindermage ember ember_trap brand burn flame_fan starfall slam eruption slag_pool enraged blast_charge"},
        {0x8fdcff, "rimebow frost_arrow great_arrow chill slow tailwind haste shield aegis ward"},
        {0xf5e05a, "voltwitch spark lightning static tempest stun overdrive ray invulnerable absolve vigil"},
        {0x7fe08f, "bloom poison knife gale mend regenerate root"},
        {0xc09bff, "siphon dirge hush silence shard glint pilfer reckoning shadowrun"},
        {0xff6b7a, "red_thirst hamstring sweep spree"},
        {0xffa6a0, "doomaxe"},
        {0xc3adff, "gloamstep"},
        {0xc9d6b0, "bonepiper"},
        {0xf59ad8, "mirrorjack"},
        {0xffe9b8, "dawnwarden"},
        {0x7fe0b5, "ironheron"},
        {0xd6a56a, "boltwright"},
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
    const pda_frame_info *info = &frame->info;
    bool busy;
    if (pda_get_frame(view->world, entity, index, &frame->info) != PDA_OK) return false;
    pda_state_matches(pda_world_tables(view->world), info->leaf, "Busy !Attacking", &busy);
    frame->state = described(view->world, PDA_KIND_STATE, info->state);
    frame->left = info->duration ? to_float(info->time_left) / to_float(info->duration) : 1;
    frame->is_cast = busy && info->timed;
    frame->is_status = !busy && !info->base && *frame->state.icon;
    return true;
}
