#include "screen.h"

#include "course.h"
#include "hud.h"
#include "movement.h"
#include "scene.h"
#include "sensing.h"

enum { REFUSAL_TICKS = 60, NOTICE_SECONDS = 2, KILLCAM_BAND = 70, MOST_ERROR_HEIGHT = 240 };

#define draw_banner(canvas, colour, ...)                                                                     \
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, TOP_HEIGHT + 10}, (Style){LARGE, solid(colour), CENTRE, 0}, \
              __VA_ARGS__)

static void draw_killcam(Window *window) {
    const KillCam *cam = &window->cam;
    Canvas *canvas = &window->canvas;
    View view = view_of(canvas, &window->match->game, &cam->effects, cam->kill.victim);
    view.world = pda_replay_world(cam->replay);
    view.focus = place_of(view.world, cam->kill.victim);
    view.scale *= 1.5f;
    draw_scene(&view);
    draw_box(canvas, (Box){0, 0, CANVAS_WIDTH, KILLCAM_BAND}, solid(0));
    draw_box(canvas, (Box){0, CANVAS_HEIGHT - KILLCAM_BAND, CANVAS_WIDTH, KILLCAM_BAND}, solid(0));
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, 14}, (Style){TITLE, solid(RED), CENTRE, 0}, "%s killed you",
              cam->kill.killer_label);
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - 44}, (Style){NORMAL, solid(DIM), CENTRE, 0},
              "%s skips the kill cam. Hold %s to rewind and try again.",
              window->devices.pad_aims ? "A click of the left stick" : "Enter",
              window->devices.pad_aims ? "D-pad left" : "Backspace");
}

static void draw_aim(const View *view, const Window *window, pda_entity target) {
    const Inspector *inspector = &window->inspector;
    if (view->on_pad) draw_ring(view->canvas, spot_of(view, window->intent.aim), 5, 2, faded(INK, 0.7f));
    if (target && target != view->hero)
        draw_ring(view->canvas, spot_of(view, place_of(view->world, target)),
                  to_float(body_radius(view->world, target)) * view->scale + 4, 1.5f, faded(INK, 0.7f));
    float age = age_of(view, inspector->tick);
    if (inspector->entity != view->hero || !*inspector->order || inspector->was_attack || age < 0) return;
    /* An order that waits for a busy hero is tried on every tick, and is not worth a word until it is given up. */
    if (age < REFUSAL_TICKS && (!inspector->was_blocked || age > 2))
        draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, TOP_HEIGHT + FIELD_HEIGHT - 34},
                  (Style){NORMAL, faded(GOLD, 2 - 2 * age / REFUSAL_TICKS), CENTRE, 0}, "%s: %s", inspector->order,
                  inspector->reason);
}

static void draw_crowd_figures(const Window *window, const View *view) {
    Census census = take_census(view->world);
    draw_box(view->canvas, (Box){0, 0, CANVAS_WIDTH, TOP_HEIGHT}, solid(NIGHT));
    draw_box(view->canvas, (Box){0, CANVAS_HEIGHT - HUD_HEIGHT, CANVAS_WIDTH, HUD_HEIGHT}, solid(NIGHT));
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f - 12, 7}, (Style){LARGE, solid(BLUE), RIGHT, 0}, "%u",
              census.standing[0]);
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f + 12, 7}, (Style){LARGE, solid(RED), LEFT, 0}, "%u",
              census.standing[1]);
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - HUD_HEIGHT + 8},
              (Style){TITLE, solid(INK), CENTRE, 0}, "%.1f ms a tick", window->tick_seconds * 1000);
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - 30}, (Style){NORMAL, solid(DIM), CENTRE, 0},
              "%u bots and %u entities in all, with physics, on one thread", window->match->game.crowd,
              census.entities);
}

static void draw_session(Window *window) {
    const Match *match = window->match;
    const pda_session_info *info = &match->network.info;
    draw_text(&window->canvas, (Spot){CANVAS_WIDTH - 24, 12}, (Style){SMALL, solid(DIM), RIGHT, 0},
              "Tab inspect    round trip %.0f ms    %llu rollbacks", info->round_trip * 1000 / match_tick_rate(match),
              (unsigned long long)info->rollbacks);
    if (info->state != PDA_SESSION_RUNNING) {
        const char *message = pda_session_message(info->state);
        draw_banner(&window->canvas, GOLD, "%c%s", SDL_toupper(*message), message + 1);
    } else if (match_hero(match)) {
        const Seat *seat = &match->game.state.seats[match_seat(match)];
        if (seat->pick != window->pick || seat->team != wanted_team(match_seat(match), window->team))
            draw_banner(&window->canvas, GOLD, "Your new hero waits at your camp");
    }
}

static void draw_time(Window *window) {
    draw_text(&window->canvas, (Spot){CANVAS_WIDTH - 24, 12}, (Style){SMALL, solid(DIM), RIGHT, 0},
              "Tab inspect    P pause    N step    T slow%s",
              window->match->game.crowd ? "    Z zoom" : "    Backspace rewind");
    if (window->rewinding)
        draw_banner(&window->canvas, BLUE, "◀◀ Rewinding");
    else if (window->paused)
        draw_banner(&window->canvas, BLUE, "Paused at tick %u", pda_tick_count(window->match->game.world));
    else if (window->slow)
        draw_banner(&window->canvas, BLUE, "Slow motion");
}

static void draw_match(Window *window) {
    View view = window_view(window);
    if (window->match->game.crowd) {
        (window->zoomed ? draw_scene : draw_crowd)(&view);
        draw_crowd_figures(window, &view);
    } else {
        pda_entity target = attack_target(view.world, view.hero, window->intent.aim);
        draw_scene(&view);
        if (view.hero) draw_aim(&view, window, target);
        draw_hero_bar(&view, window->intent.aim);
        draw_course(&view);
    }
    (window->match->online ? draw_session : draw_time)(window);
    if (window->inspecting) draw_inspector(&view, &window->inspector);
}

/* It hides no more of the field than it must, since the game goes on behind it. */
static void draw_error(Canvas *canvas, const char *error) {
    Style style = {FIXED, solid(INK), LEFT, CANVAS_WIDTH - 308};
    float height = 50 + SDL_min(measure_text(canvas, style, error).y, MOST_ERROR_HEIGHT);
    Box panel = {140, CANVAS_HEIGHT - HUD_HEIGHT - 12 - height, CANVAS_WIDTH - 280, height};
    draw_panel(canvas, panel, RED);
    draw_text(canvas, (Spot){panel.x + 14, panel.y + 10}, (Style){LARGE, solid(RED), LEFT, 0},
              "The tables have an error, so the old ones run on");
    SDL_RenderSetClipRect(canvas->renderer, &(SDL_Rect){panel.x, panel.y, panel.w, panel.h - 8});
    draw_text(canvas, (Spot){panel.x + 14, panel.y + 42}, style, "%s", error);
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

static void draw_reload(Window *window) {
    Canvas *canvas = &window->canvas;
    if (*window->reloader.error) {
        draw_error(canvas, window->reloader.error);
    } else if (window->reloaded_at && window->now < window->reloaded_at + NOTICE_SECONDS) {
        bool fine = window->reload_status == PDA_OK;
        draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, 560}, (Style){LARGE, solid(fine ? GREEN : RED), CENTRE, 0}, "%s",
                  fine ? "Tables reloaded" : pda_status_message(window->reload_status));
    }
}

void draw_screen(Window *window) {
    SDL_Renderer *renderer = window->canvas.renderer;
    SDL_Color night = solid(NIGHT);
    SDL_SetRenderDrawColor(renderer, night.r, night.g, night.b, night.a);
    SDL_RenderClear(renderer);
    View view = window_view(window);
    if (window->picking)
        draw_picker(&window->picker, &view, match_seat(window->match));
    else if (window->cam.replay)
        draw_killcam(window);
    else
        draw_match(window);
    draw_reload(window);
}

bool run_window(Match *match, const Options *options) {
    Window *window = window_open(match, options);
    if (!window) return false;
    printf("window open\n");
    for (double last = clock_now(); !window->done && !window->failed;) {
        double now = clock_now();
        window_advance(window, now - last);
        draw_screen(window);
        SDL_RenderPresent(window->canvas.renderer);
        last = now;
        /* For displays that do not wait for their refresh. */
        double spare = 1 / match_tick_rate(match) - (clock_now() - now);
        if (spare > 0.004) SDL_Delay((Uint32)(spare * 1000) - 1);
    }
    bool fine = !window->failed;
    window_close(window);
    return fine;
}
