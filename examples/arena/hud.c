#include "hud.h"

#include <math.h>

#include "requests.h"
#include "sensing.h"

enum { BAR_TOP = CANVAS_HEIGHT - HUD_HEIGHT, SKILL_WIDTH = 122, MOST_STATUSES = 8 };

const char *skill_key(const View *view, int skill) {
    static const char *const keys[][SKILL_COUNT] = {{"Q", "E", "R", "F"}, {"X", "Y", "B", "RB"}};
    return keys[view->on_pad][skill];
}

/* Whichever of these the hero has. */
static void draw_resources(const View *view, Spot at) {
    static const pda_id resources[] = {ARENA_ATTRIBUTE_ultimate, ARENA_ATTRIBUTE_ammo, ARENA_ATTRIBUTE_meter};
    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        pda_id id = arena_id(view->world, PDA_KIND_ATTRIBUTE, resources[i]);
        pda_value value;
        if (pda_get(view->world, view->hero, id, &value) != PDA_OK) continue;
        at.x -= 10 + draw_text(view->canvas, at, (Style){SMALL, solid(GOLD), RIGHT, 0}, "%s %d",
                               described(view->world, PDA_KIND_ATTRIBUTE, id).label, (int)PDA_WHOLE(value))
                         .x;
    }
}

static void draw_vitals(const View *view) {
    Canvas *canvas = view->canvas;
    pda_world *world = view->world;
    pda_entity hero = view->hero;
    Box health = {24, BAR_TOP + 30, 330, 16}, mana = {24, BAR_TOP + 51, 330, 6};
    draw_text(canvas, (Spot){24, BAR_TOP + 4}, (Style){LARGE, solid(hero_colour(view, hero)), LEFT, 0}, "%s",
              character_of(world, hero).label);
    draw_resources(view, (Spot){health.x + health.w, BAR_TOP + 11});
    draw_health(view, hero, health);
    draw_bar(canvas, mana, to_float(pda_div(arena_get_mana(world, hero), arena_get_max_mana(world, hero))), BLUE);

    const pda_number values[] = {arena_get_hp(world, hero), arena_get_plating(world, hero),
                                 arena_get_shield(world, hero), arena_get_mana(world, hero)};
    static const char *const names[] = {"health", "plating", "shield", "mana"};
    static const uint32_t colours[] = {GREEN, GOLD, INK, BLUE};
    for (int i = 0; i < 4; i++)
        draw_text(canvas, (Spot){24 + 88 * i, BAR_TOP + 62},
                  (Style){SMALL, faded(colours[i], values[i] ? 1 : 0.35f), LEFT, 0}, "%.0f %s",
                  ceilf(to_float(values[i])), names[i]);
}

static void draw_skill(const View *view, int skill, Point aim) {
    Canvas *canvas = view->canvas;
    pda_cooldown_info cooldown;
    pda_info about;
    pda_explanation would;
    if (arena_cooldown(view->world, view->hero, skill_cooldowns[skill], &cooldown) != PDA_OK ||
        arena_describe_for(view->world, view->hero, PDA_KIND_COOLDOWN, skill_cooldowns[skill], &about) != PDA_OK)
        return;
    const pda_value arguments[] = {skill_target(view->world, view->hero, player_orders[skill], aim), aim.x, aim.y};
    pda_bound_explain(view->world, &arena_tables, view->hero, player_orders[skill], arguments, 3, PDA_NONE, &would);

    /* Being busy passes in a moment, so it does not grey the button. */
    bool ready = would.taken || (would.why == PDA_WHY_BLOCKED && cooldown.charges && is_alive(view->world, view->hero));
    uint32_t colour = hero_colour(view, view->hero);
    Box box = {388 + (SKILL_WIDTH + 6) * skill, BAR_TOP + 8, SKILL_WIDTH, 66};
    float grown = cooldown.remaining ? 1 - to_float(pda_div(cooldown.remaining, cooldown.time)) : 1;
    draw_panel(canvas, box, ready ? colour : EDGE);
    draw_box(canvas, (Box){box.x, box.y, box.w * fmaxf(grown, 0), box.h}, faded(colour, ready ? 0.16f : 0.08f));
    draw_text(canvas, (Spot){box.x + 8, box.y + 5}, (Style){LARGE, solid(ready ? colour : DIM), LEFT, 0}, "%s",
              skill_key(view, skill));
    draw_text(canvas, (Spot){box.x + 8, box.y + 44}, (Style){NORMAL, solid(ready ? INK : DIM), LEFT, 0}, "%s",
              about.label);
    Spot corner = {box.x + box.w - 8, box.y + 8};
    if (cooldown.remaining)
        draw_text(canvas, corner, (Style){NORMAL, solid(INK), RIGHT, 0}, "%.1f", to_seconds(view, cooldown.remaining));
    else if (would.why == PDA_WHY_COST || would.why == PDA_WHY_GUARD)
        draw_text(canvas, corner, (Style){SMALL, solid(DIM), RIGHT, 0}, "%s",
                  would.why == PDA_WHY_COST ? "cannot pay" : "not now");
    for (uint32_t charge = 0; cooldown.max_charges > 1 && charge < SDL_min(cooldown.max_charges, 9); charge++)
        draw_disc(canvas, (Spot){box.x + 13 + 12 * charge, box.y + 35}, 4,
                  solid(charge < cooldown.charges ? colour : EDGE));
}

static void draw_statuses(const View *view) {
    Frame frame;
    int shown = 0;
    for (uint32_t i = 0; shown < MOST_STATUSES && read_frame(view, view->hero, i, &frame); i++) {
        if (!frame.is_status) continue;
        int column = shown / 4, row = shown++ % 4;
        Box box = {924 + 168 * column, BAR_TOP + 8 + 17 * row, 162, 15};
        uint32_t colour = icon_colour(frame.state.icon);
        Style style = {SMALL, solid(INK), LEFT, 0};
        draw_box(view->canvas, box, solid(PANEL));
        draw_box(view->canvas, (Box){box.x, box.y, box.w * frame.left, box.h}, faded(colour, 0.35f));
        Spot at = {box.x + 5, box.y + 1};
        at.x += draw_text(view->canvas, at, style, "%s", frame.state.label).x;
        if (frame.info.stacks > 1) draw_text(view->canvas, at, style, " ×%u", frame.info.stacks);
        style.align = RIGHT;
        if (frame.info.timed)
            draw_text(view->canvas, (Spot){box.x + box.w - 5, at.y}, style, "%.1f",
                      to_seconds(view, frame.info.time_left));
    }
}

static void draw_respawn(const View *view) {
    Frame frame;
    pda_id respawning = arena_id(view->world, PDA_KIND_STATE, ARENA_STATE_Respawning);
    for (uint32_t i = 0; read_frame(view, view->hero, i, &frame); i++)
        if (frame.info.state == respawning)
            draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, BAR_TOP - 130}, (Style){TITLE, solid(INK), CENTRE, 0},
                      "Back in %.0f", ceilf(to_seconds(view, frame.info.time_left)));
}

/* The field's edge glows as health runs out. */
static void draw_danger(const View *view) {
    float share = to_float(pda_div(arena_get_hp(view->world, view->hero), arena_get_max_hp(view->world, view->hero)));
    if (share <= 0 || share >= 0.35f) return;
    SDL_Color glow = faded(RED, 0.045f + 0.02f * sinf(age_of(view, 0) / 7));
    for (int width = 6; width <= 36; width += 6) {
        draw_box(view->canvas, (Box){0, TOP_HEIGHT, CANVAS_WIDTH, width}, glow);
        draw_box(view->canvas, (Box){0, BAR_TOP - width, CANVAS_WIDTH, width}, glow);
        draw_box(view->canvas, (Box){0, TOP_HEIGHT, width, FIELD_HEIGHT}, glow);
        draw_box(view->canvas, (Box){CANVAS_WIDTH - width, TOP_HEIGHT, width, FIELD_HEIGHT}, glow);
    }
}

void draw_hero_bar(const View *view, Point aim) {
    if (!pda_exists(view->world, view->hero)) return;
    draw_vitals(view);
    for (int skill = 0; skill < SKILL_COUNT; skill++) draw_skill(view, skill, aim);
    draw_statuses(view);
    draw_danger(view);
    draw_respawn(view);
}
