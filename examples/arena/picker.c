#include "picker.h"

#include "hud.h"

enum { COLUMNS = 5, CARD_WIDTH = 224, CARD_HEIGHT = 116, GAP = 12, MARGIN = 56, CARDS_TOP = 120, SKILLS_TOP = 400 };

static Box card_box(int hero) {
    int column = hero % COLUMNS, row = hero / COLUMNS;
    return (Box){MARGIN + column * (CARD_WIDTH + GAP), CARDS_TOP + row * (CARD_HEIGHT + GAP), CARD_WIDTH, CARD_HEIGHT};
}

static bool point_to(int *highlight, Spot cursor) {
    for (int hero = 0; hero < HERO_COUNT; hero++) {
        Box card = card_box(hero);
        if (!SDL_PointInFRect(&cursor, &card)) continue;
        *highlight = hero;
        return true;
    }
    return false;
}

bool picker_notice(int *highlight, const SDL_Event *event) {
    SDL_Scancode key = event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    int button = event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : SDL_CONTROLLER_BUTTON_INVALID;
    if (event->type == SDL_MOUSEMOTION) point_to(highlight, (Spot){event->motion.x, event->motion.y});
    if (event->type == SDL_MOUSEBUTTONDOWN) return point_to(highlight, (Spot){event->button.x, event->button.y});
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0) {
        *highlight = (int)key - SDL_SCANCODE_1;
        return true;
    }
    if (key == SDL_SCANCODE_RIGHT || button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) *highlight += 1;
    if (key == SDL_SCANCODE_LEFT || button == SDL_CONTROLLER_BUTTON_DPAD_LEFT) *highlight += HERO_COUNT - 1;
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN || button == SDL_CONTROLLER_BUTTON_DPAD_UP ||
        button == SDL_CONTROLLER_BUTTON_DPAD_DOWN)
        *highlight += COLUMNS;
    *highlight %= HERO_COUNT;
    return key == SDL_SCANCODE_RETURN || button == SDL_CONTROLLER_BUTTON_A;
}

static void draw_card(const View *view, int hero, bool highlighted) {
    Canvas *canvas = view->canvas;
    pda_id id = live_id(view->world, PDA_KIND_CHARACTER, heroes[hero].character);
    pda_info about;
    if (pda_describe(pda_world_tables(view->world), PDA_KIND_CHARACTER, id, &about) != PDA_OK) return;
    Box card = card_box(hero);
    draw_panel(canvas, card, highlighted ? heroes[hero].colour : EDGE);
    if (highlighted) draw_box(canvas, card, faded(heroes[hero].colour, 0.1f));
    draw_disc(canvas, (Spot){card.x + 28, card.y + 28}, 16, solid(heroes[hero].colour));
    draw_text(canvas, (Spot){card.x + 28, card.y + 20}, (Style){NORMAL, solid(NIGHT), CENTRE, 0}, "%d",
              (hero + 1) % 10);
    draw_text(canvas, (Spot){card.x + 54, card.y + 16}, (Style){LARGE, solid(INK), LEFT, 0}, "%s", about.label);
    draw_text(canvas, (Spot){card.x + 12, card.y + 54}, (Style){NORMAL, solid(DIM), LEFT, CARD_WIDTH - 24}, "%s",
              about.tooltip);
}

static void draw_skills(const View *view, int hero) {
    pda_id id = live_id(view->world, PDA_KIND_CHARACTER, heroes[hero].character);
    for (int skill = 0; skill < SKILL_COUNT; skill++) {
        pda_info about;
        if (pda_describe_in(pda_world_tables(view->world), id, PDA_KIND_COOLDOWN, skill_cooldown(view->world, skill),
                            &about) != PDA_OK)
            continue;
        Spot at = {MARGIN + 298 * skill, SKILLS_TOP};
        draw_text(view->canvas, at, (Style){LARGE, solid(heroes[hero].colour), LEFT, 0}, "%s  %s", skill_keys[skill],
                  about.label);
        draw_text(view->canvas, (Spot){at.x, at.y + 30}, (Style){NORMAL, solid(INK), LEFT, 270}, "%s", about.tooltip);
    }
}

void draw_picker(const View *view, int highlight) {
    static const char *const help[] = {
        "WASD or right button: walk\nMouse: aim\nLeft button or Space: attack\nQ E R F: skills     X: reload",
        "Left stick: walk\nRight stick: aim\nA: attack\nX Y B RB: skills     LB: reload",
        "Tab: inspect a stack\nC: select a unit\nH: change hero\nEsc: quit",
        "P: pause     N: step\nT: slow down\nBackspace: rewind\nSave a table to reload it",
    };
    Canvas *canvas = view->canvas;
    draw_text(canvas, (Spot){MARGIN, 32}, (Style){TITLE, solid(INK), LEFT, 0}, "Choose a hero");
    draw_text(canvas, (Spot){MARGIN, 80}, (Style){NORMAL, solid(DIM), LEFT, 0},
              "Hold the field with the blue side, and slay the Slagtyrant as often as he rises.");
    for (int hero = 0; hero < HERO_COUNT; hero++) draw_card(view, hero, hero == highlight);
    draw_skills(view, highlight);
    draw_box(canvas, (Box){MARGIN, 580, CANVAS_WIDTH - 2 * MARGIN, 1}, solid(EDGE));
    for (int i = 0; i < 4; i++)
        draw_text(canvas, (Spot){MARGIN + 298 * i, 600}, (Style){NORMAL, solid(DIM), LEFT, 280}, "%s", help[i]);
}
