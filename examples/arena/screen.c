#include "screen.h"

#include "hud.h"
#include "movement.h"
#include "picker.h"
#include "scene.h"
#include "sensing.h"

enum { REFUSAL_TICKS = 60, NOTICE_SECONDS = 2, KILLCAM_BAND = 70 };

static void draw_banner(Canvas *canvas, uint32_t colour, const char *text) {
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, TOP_HEIGHT + 24}, (Style){LARGE, solid(colour), CENTRE, 0}, "%s",
              text);
}

static void draw_killcam(Window *window) {
    const KillCam *cam = &window->cam;
    Canvas *canvas = &window->canvas;
    View view =
        view_of(canvas, pda_replay_world(cam->replay), &cam->effects, window->match->game.field, cam->kill.victim);
    view.focus = place_of(view.world, cam->kill.victim);
    view.scale *= 1.5f;
    draw_scene(&view);
    draw_box(canvas, (Box){0, 0, CANVAS_WIDTH, KILLCAM_BAND}, solid(0));
    draw_box(canvas, (Box){0, CANVAS_HEIGHT - KILLCAM_BAND, CANVAS_WIDTH, KILLCAM_BAND}, solid(0));
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, 14}, (Style){TITLE, solid(RED), CENTRE, 0}, "%s killed you",
              cam->kill.killer_label);
    draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - 44}, (Style){NORMAL, solid(DIM), CENTRE, 0},
              "Enter skips the kill cam. Hold Backspace to rewind and try again.");
}

static void draw_aim(const View *view, const Inspector *inspector, pda_entity target) {
    if (target && target != view->hero)
        draw_ring(view->canvas, spot_of(view, place_of(view->world, target)),
                  to_float(body_radius(view->world, target)) * view->scale + 4, 1.5f, faded(INK, 0.7f));
    float age = age_of(view, inspector->tick);
    if (inspector->entity != view->hero || !*inspector->order || inspector->was_attack || age < 0) return;
    if (age < REFUSAL_TICKS)
        draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, TOP_HEIGHT + FIELD_HEIGHT - 34},
                  (Style){NORMAL, faded(GOLD, 2 - 2 * age / REFUSAL_TICKS), CENTRE, 0}, "%s: %s", inspector->order,
                  inspector->reason);
}

static void draw_crowd_figures(const Window *window, const View *view) {
    size_t entities = 0;
    for (pda_entity entity = pda_next_entity(view->world, PDA_NONE); entity;
         entity = pda_next_entity(view->world, entity))
        entities++;
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - HUD_HEIGHT + 8},
              (Style){TITLE, solid(INK), CENTRE, 0}, "%.1f ms a tick", window->tick_seconds * 1000);
    draw_text(view->canvas, (Spot){CANVAS_WIDTH / 2.f, CANVAS_HEIGHT - 30}, (Style){NORMAL, solid(DIM), CENTRE, 0},
              "%u bots and %zu entities in all, with physics, on one thread", window->match->game.crowd, entities);
}

static void draw_status(Window *window) {
    Canvas *canvas = &window->canvas;
    const Match *match = window->match;
    const pda_session_info *info = &match->network.info;
    Spot corner = {CANVAS_WIDTH - 24, 12};
    Style style = {SMALL, solid(DIM), RIGHT, 0};
    if (match->online) {
        draw_text(canvas, corner, style, "round trip %u ms    %llu rollbacks    Tab inspects",
                  info->round_trip * 1000 / TICK_RATE, (unsigned long long)info->rollbacks);
        if (info->state != PDA_SESSION_RUNNING) draw_banner(canvas, GOLD, pda_session_message(info->state));
        return;
    }
    draw_text(canvas, corner, style, "Tab inspect    P pause    N step    T slow%s",
              match->game.crowd ? "" : "    Backspace rewind");
    if (window->rewinding || window->paused || window->slow)
        draw_banner(canvas, BLUE, window->rewinding ? "◀◀ Rewinding" : window->paused ? "Paused" : "Slow motion");
}

static void draw_match(Window *window) {
    View view = window_view(window);
    const Game *game = &window->match->game;
    if (game->crowd) {
        draw_crowd(&view);
        draw_crowd_figures(window, &view);
    } else {
        pda_entity target = meant_target(view.world, view.hero, window->intent.aim);
        draw_scene(&view);
        if (view.hero) draw_aim(&view, &window->inspector, target);
        draw_hero_bar(&view, target, window->intent.aim);
        draw_course(&view);
    }
    draw_score(&view, &game->state);
    draw_status(window);
    if (window->inspecting) draw_inspector(&view, &window->inspector);
}

static void draw_reload(Window *window, double now) {
    Canvas *canvas = &window->canvas;
    Box panel = {140, 430, CANVAS_WIDTH - 280, 180};
    if (*window->reloader.error) {
        draw_panel(canvas, panel, RED);
        draw_text(canvas, (Spot){panel.x + 14, panel.y + 10}, (Style){LARGE, solid(RED), LEFT, 0},
                  "The tables have an error, so the old ones run on");
        SDL_RenderSetClipRect(canvas->renderer, &(SDL_Rect){panel.x, panel.y, panel.w, panel.h - 8});
        draw_text(canvas, (Spot){panel.x + 14, panel.y + 42}, (Style){FIXED, solid(INK), LEFT, panel.w - 28}, "%s",
                  window->reloader.error);
        SDL_RenderSetClipRect(canvas->renderer, NULL);
    } else if (window->reloaded_at && now < window->reloaded_at + NOTICE_SECONDS) {
        bool fine = window->reload_status == PDA_OK;
        draw_text(canvas, (Spot){CANVAS_WIDTH / 2.f, 560}, (Style){LARGE, solid(fine ? GREEN : RED), CENTRE, 0}, "%s",
                  fine ? "Tables reloaded" : pda_status_message(window->reload_status));
    }
}

void draw_screen(Window *window, double now) {
    SDL_Renderer *renderer = window->canvas.renderer;
    SDL_Color night = solid(NIGHT);
    SDL_SetRenderDrawColor(renderer, night.r, night.g, night.b, night.a);
    SDL_RenderClear(renderer);
    View view = window_view(window);
    if (window->picking)
        draw_picker(&view, window->highlight);
    else if (window->cam.replay)
        draw_killcam(window);
    else
        draw_match(window);
    draw_reload(window, now);
    SDL_RenderPresent(renderer);
}
