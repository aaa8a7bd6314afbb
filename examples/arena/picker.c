#include "picker.h"

#include "hud.h"
#include "seats.h"

enum { ROWS = 2, LEAST_COLUMNS = 5, CARD_HEIGHT = 130, GAP = 12, MARGIN = 56, CARDS_TOP = 120, SKILLS_TOP = 428 };
enum { WIDTH = CANVAS_WIDTH - 2 * MARGIN, QUARTER = 298 };

static int columns_for(int heroes) {
    return SDL_max((heroes + ROWS - 1) / ROWS, LEAST_COLUMNS);
}

static Box card_box(int hero, int heroes) {
    int columns = columns_for(heroes), pitch = (WIDTH + GAP) / columns, row = hero / columns;
    return (Box){MARGIN + hero % columns * pitch, CARDS_TOP + row * (CARD_HEIGHT + GAP), pitch - GAP, CARD_HEIGHT};
}

static bool point_to(Picker *picker, int heroes, Spot cursor) {
    for (int hero = 0; hero < heroes; hero++) {
        Box card = card_box(hero, heroes);
        if (!SDL_PointInFRect(&cursor, &card)) continue;
        picker->highlight = hero;
        return true;
    }
    return false;
}

static int stride_of(SDL_Scancode key, int button, int heroes) {
    if (key == SDL_SCANCODE_RIGHT || button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return 1;
    if (key == SDL_SCANCODE_LEFT || button == SDL_CONTROLLER_BUTTON_DPAD_LEFT) return -1;
    if (key == SDL_SCANCODE_DOWN || button == SDL_CONTROLLER_BUTTON_DPAD_DOWN) return columns_for(heroes);
    return key == SDL_SCANCODE_UP || button == SDL_CONTROLLER_BUTTON_DPAD_UP ? -columns_for(heroes) : 0;
}

bool picker_notice(Picker *picker, const pda_world *world, uint32_t seat, const SDL_Event *event) {
    int heroes = SDL_max(hero_count(world), 1);
    SDL_Scancode key = event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    int button = event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : SDL_CONTROLLER_BUTTON_INVALID;
    if (event->type == SDL_MOUSEMOTION) point_to(picker, heroes, (Spot){event->motion.x, event->motion.y});
    if (event->type == SDL_MOUSEBUTTONDOWN) return point_to(picker, heroes, (Spot){event->button.x, event->button.y});
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0 && (int)key - SDL_SCANCODE_1 < heroes) {
        picker->highlight = (int)key - SDL_SCANCODE_1;
        return true;
    }
    if (key == SDL_SCANCODE_TAB || button == SDL_CONTROLLER_BUTTON_Y)
        picker->team = wanted_team(seat, picker->team) == BLUE_TEAM ? RED_TEAM : BLUE_TEAM;
    picker->highlight = (picker->highlight + stride_of(key, button, heroes) % heroes + heroes) % heroes;
    return key == SDL_SCANCODE_RETURN || button == SDL_CONTROLLER_BUTTON_A;
}

static void draw_card(const View *view, int hero, Box card, bool highlighted) {
    Canvas *canvas = view->canvas;
    pda_info about = described(view->world, PDA_KIND_CHARACTER, hero_at(view->world, hero));
    uint32_t colour = icon_colour(about.icon);
    draw_panel(canvas, card, highlighted ? colour : EDGE);
    if (highlighted) draw_box(canvas, card, faded(colour, 0.1f));
    draw_disc(canvas, (Spot){card.x + 28, card.y + 28}, 16, solid(colour));
    if (hero < 10)
        draw_text(canvas, (Spot){card.x + 28, card.y + 20}, (Style){NORMAL, solid(NIGHT), CENTRE, 0}, "%d",
                  (hero + 1) % 10);
    draw_text(canvas, (Spot){card.x + 54, card.y + 16}, (Style){LARGE, solid(INK), LEFT, 0}, "%s", about.label);
    draw_text(canvas, (Spot){card.x + 12, card.y + 54}, (Style){NORMAL, solid(DIM), LEFT, card.w - 24}, "%s",
              about.tooltip);
}

static void draw_skills(const View *view, pda_id hero) {
    uint32_t colour = icon_colour(described(view->world, PDA_KIND_CHARACTER, hero).icon);
    for (int skill = 0; skill < SKILL_COUNT; skill++) {
        pda_info about;
        pda_id slot = arena_id(view->world, PDA_KIND_COOLDOWN, skill_cooldowns[skill]);
        if (pda_describe_in(pda_world_tables(view->world), hero, PDA_KIND_COOLDOWN, slot, &about) != PDA_OK) continue;
        Spot at = {MARGIN + QUARTER * skill, SKILLS_TOP};
        draw_text(view->canvas, at, (Style){LARGE, solid(colour), LEFT, 0}, "%s  %s", skill_key(view, skill),
                  about.label);
        draw_text(view->canvas, (Spot){at.x, at.y + 30}, (Style){NORMAL, solid(INK), LEFT, 270}, "%s", about.tooltip);
    }
}

static void draw_help(Canvas *canvas) {
    static const char *const help[] = {
        "WASD or right button: walk\nMouse: aim\nLeft button or Space: attack\nQ E R F: skills     X: reload",
        "Left stick: walk\nRight stick: aim\nA: attack\nX Y B RB: skills     LB: reload",
        "Tab: inspect a stack\nC: select a unit\nH: change hero\nEsc: quit",
        "P: pause     N: step\nT: slow down\nBackspace: rewind\nSave a table to reload it",
    };
    draw_box(canvas, (Box){MARGIN, 580, WIDTH, 1}, solid(EDGE));
    for (int i = 0; i < 4; i++)
        draw_text(canvas, (Spot){MARGIN + QUARTER * i, 600}, (Style){NORMAL, solid(DIM), LEFT, 280}, "%s", help[i]);
}

void draw_picker(const Picker *picker, const View *view, uint32_t seat) {
    Canvas *canvas = view->canvas;
    int heroes = hero_count(view->world), team = wanted_team(seat, picker->team);
    draw_text(canvas, (Spot){MARGIN, 32}, (Style){TITLE, solid(INK), LEFT, 0}, "Choose a hero");
    draw_text(canvas, (Spot){MARGIN, 80}, (Style){NORMAL, solid(DIM), LEFT, 0},
              "Four a side, first to %.0f. A hero's fall scores 1, and the last blow on the Slagtyrant %.0f. Your camp "
              "heals you.",
              to_float(constant(view->world, "winning_score")), to_float(constant(view->world, "boss_points")));
    draw_text(canvas, (Spot){MARGIN + WIDTH, 48}, (Style){LARGE, solid(side_colour(team)), RIGHT, 0},
              "You fight for %s", team == BLUE_TEAM ? "blue" : "red");
    draw_text(canvas, (Spot){MARGIN + WIDTH, 80}, (Style){NORMAL, solid(DIM), RIGHT, 0}, "%s changes sides",
              view->on_pad ? "Y" : "Tab");
    for (int hero = 0; hero < heroes; hero++) draw_card(view, hero, card_box(hero, heroes), hero == picker->highlight);
    draw_skills(view, hero_at(view->world, picker->highlight));
    draw_help(canvas);
}
