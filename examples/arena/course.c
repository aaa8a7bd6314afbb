#include "course.h"

#include <math.h>

enum { MIDDLE = CANVAS_WIDTH / 2, SCORE_BAR = 150, FEED_TICKS = 300, FEED_ROWS = 5, WORDS_TICKS = 150 };

static void draw_score(const View *view) {
    pda_entity referee = view->state->referee;
    float goal = fmaxf(to_float(constant(view->world, "winning_score")), 1);
    float blue = to_float(arena_get_blue_score(view->world, referee));
    float red = to_float(arena_get_red_score(view->world, referee));
    draw_text(view->canvas, (Spot){MIDDLE, 12}, (Style){SMALL, solid(DIM), CENTRE, 0}, "first to %.0f", goal);
    draw_text(view->canvas, (Spot){MIDDLE - 42, 7}, (Style){LARGE, solid(BLUE), RIGHT, 0}, "%.0f", blue);
    draw_text(view->canvas, (Spot){MIDDLE + 42, 7}, (Style){LARGE, solid(RED), LEFT, 0}, "%.0f", red);
    /* The two bars race toward the middle. */
    Box left = {MIDDLE - 80 - SCORE_BAR, 15, SCORE_BAR, 7}, right = {MIDDLE + 80, 15, SCORE_BAR, 7};
    float red_width = SCORE_BAR * fminf(red / goal, 1);
    draw_box(view->canvas, left, solid(EDGE));
    draw_box(view->canvas, right, solid(EDGE));
    draw_box(view->canvas, (Box){left.x, left.y, SCORE_BAR * fminf(blue / goal, 1), left.h}, solid(BLUE));
    draw_box(view->canvas, (Box){right.x + SCORE_BAR - red_width, right.y, red_width, right.h}, solid(RED));
}

static void draw_boss(const View *view) {
    pda_world *world = view->world;
    pda_entity referee = view->state->referee, boss = arena_get_boss(world, referee);
    float wait = to_seconds(view, arena_get_boss_due(world, referee) - PDA_TICKS(pda_tick_count(world)));
    if (is_alive(world, boss)) {
        draw_text(view->canvas, (Spot){24, 6}, (Style){SMALL, solid(VIOLET), LEFT, 0}, "%s: the last blow scores %.0f",
                  character_of(world, boss).label, to_float(constant(world, "boss_points")));
        draw_health(view, boss, (Box){24, 23, 280, 6});
    } else if (wait > 0) {
        draw_text(view->canvas, (Spot){24, 12}, (Style){SMALL, solid(DIM), LEFT, 0}, "The Slagtyrant rises in %.0f",
                  ceilf(wait));
    }
}

static void draw_feed(const View *view) {
    const Effects *effects = view->effects;
    Spot at = {CANVAS_WIDTH - 36, TOP_HEIGHT + 16};
    for (size_t back = 1, rows = 0; back <= MOST_KILLS && back <= effects->kill_count && rows < FEED_ROWS; back++) {
        const Kill *kill = &effects->kills[(effects->kill_count - back) % MOST_KILLS];
        float left = 1 - age_of(view, kill->tick) / FEED_TICKS;
        if (!kill->victim || left <= 0 || kill->of_minion) continue;
        bool own = view->hero && kill->killer == view->hero;
        Style style = {NORMAL, faded(own ? GOLD : side_colour(kill->killer_team), 4 * left), RIGHT, 0};
        draw_text(view->canvas, (Spot){at.x, at.y + 19 * rows++}, style, "%s slew %s", own ? "You" : kill->killer_label,
                  kill->victim == view->hero ? "you" : kill->victim_label);
    }
}

static void draw_announcement(const View *view) {
    const Flash *latest = NULL;
    for (const Flash *flash = view->effects->flashes; flash < view->effects->flashes + MOST_FLASHES; flash++)
        if (flash->kind == FLASH_WORDS && (!latest || flash->tick > latest->tick)) latest = flash;
    const char *words = latest ? pda_text_string(pda_world_tables(view->world), latest->look) : NULL;
    float phase = words ? age_of(view, latest->tick) / WORDS_TICKS : 1;
    if (phase < 0 || phase >= 1) return;
    Style style = {TITLE, faded(side_colour((int)PDA_WHOLE(latest->size)), 4 - 4 * phase), CENTRE, 0};
    draw_text(view->canvas, (Spot){MIDDLE, TOP_HEIGHT + 60}, style, "%s", words);
}

static void draw_result(const View *view, int winner) {
    Canvas *canvas = view->canvas;
    const Seat *seats = view->state->seats;
    int players = 0;
    for (int i = 0; i < SEATS; i++) players += pda_exists(view->world, seats[i].hero);
    Box panel = {MIDDLE - 230, 200, 460, 120 + 26 * players};
    const char *title = !view->hero                                  ? (winner == BLUE_TEAM ? "Blue wins" : "Red wins")
                        : team_of(view->world, view->hero) == winner ? "Victory"
                                                                     : "Defeat";
    draw_panel(canvas, panel, side_colour(winner));
    draw_text(canvas, (Spot){MIDDLE, panel.y + 14}, (Style){TITLE, solid(side_colour(winner)), CENTRE, 0}, "%s", title);
    float y = panel.y + 72;
    for (const Seat *seat = seats; seat < seats + SEATS; seat++) {
        if (!pda_exists(view->world, seat->hero)) continue;
        draw_text(canvas, (Spot){panel.x + 40, y}, (Style){NORMAL, solid(team_colour(view, seat->hero)), LEFT, 0},
                  "Player %d, %s", (int)(seat - seats) + 1, character_of(view->world, seat->hero).label);
        draw_text(canvas, (Spot){panel.x + panel.w - 40, y}, (Style){NORMAL, solid(INK), RIGHT, 0}, "slew %d, fell %d",
                  (int)seat->kills, (int)seat->deaths);
        y += 26;
    }
    draw_text(canvas, (Spot){MIDDLE, y + 14}, (Style){NORMAL, solid(DIM), CENTRE, 0},
              "The next match begins in a moment");
}

void draw_course(const View *view) {
    if (!pda_exists(view->world, view->state->referee)) return;
    int winner = (int)PDA_WHOLE(arena_get_winner(view->world, view->state->referee));
    draw_score(view);
    draw_boss(view);
    draw_feed(view);
    if (winner)
        draw_result(view, winner);
    else
        draw_announcement(view);
}
