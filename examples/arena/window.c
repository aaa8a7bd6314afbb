#include "window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pda/bytecode.h"
#include "picker.h"
#include "screen.h"
#include "sensing.h"

enum { REWIND_SPEED = 2, KILLCAM_DELAY = 40 };
#define SLOW_SPEED 0.2
/* A machine that falls further behind than this lets the game slow down. */
#define LONGEST_FRAME 0.25
#define TICKING_BUDGET 0.05

View window_view(Window *window) {
    Match *match = window->match;
    return view_of(&window->canvas, match->game.world, &match->effects, match->game.field, match_hero(match));
}

static Point cursor_point(Window *window) {
    View view = window_view(window);
    return point_at(&view, window->devices.cursor);
}

static void watch_for_death(Window *window) {
    Match *match = window->match;
    for (; window->kills_seen < match->effects.kill_count; window->kills_seen++) {
        const Kill *kill = &match->effects.kills[window->kills_seen % MOST_KILLS];
        if (kill->victim && kill->victim == match_hero(match)) window->death = *kill;
    }
    if (!window->death.victim || pda_tick_count(match->game.world) < window->death.tick + KILLCAM_DELAY) return;
    if (succeeded(killcam_start(&window->cam, &match->solo.tape, pda_world_tables(match->game.world), &window->death)))
        printf("kill cam\n");
    window->death.victim = PDA_NONE;
}

static void play_tick(Window *window) {
    Match *match = window->match;
    pda_world *world = match->game.world;
    if (!window->picking)
        window->intent = decide_by_devices(&window->devices, world, match_hero(match), cursor_point(window));
    else
        window->intent = (Intent){0};
    window->intent.pick = window->pick;
    double start = clock_now();
    window->failed |= !match_tick(match, &window->intent);
    window->tick_seconds += (clock_now() - start - window->tick_seconds) / 16;
    if (!match->online) watch_for_death(window);
}

static void step(Window *window) {
    if (window->cam.replay) {
        if (succeeded(killcam_step(&window->cam)) && !window->cam.replay) printf("kill cam over\n");
    } else if (window->rewinding) {
        window->death.victim = PDA_NONE;
        window->failed |= !succeeded(solo_rewind(&window->match->solo, REWIND_SPEED));
    } else {
        play_tick(window);
    }
}

static void pass_time(Window *window, double seconds) {
    bool stopped = (window->paused && !window->rewinding) || window->picking;
    if (stopped && !window->match->online) return;
    window->ticks_owed += fmin(seconds, LONGEST_FRAME) * TICK_RATE * window->speed * (window->slow ? SLOW_SPEED : 1);
    double start = clock_now();
    while (window->ticks_owed >= 1 && !window->failed) {
        step(window);
        window->ticks_owed = clock_now() - start > TICKING_BUDGET ? 0 : window->ticks_owed - 1;
    }
}

static void print_tick(Window *window, const char *what) {
    printf("%s tick %u\n", what, pda_tick_count(window->match->game.world));
}

/* Time is the player's to bend only when nobody shares it. */
static void press_time_key(Window *window, SDL_Scancode key) {
    if (key == SDL_SCANCODE_T) window->slow = !window->slow;
    if (key == SDL_SCANCODE_BACKSPACE || key == SDL_SCANCODE_RETURN) killcam_stop(&window->cam);
    if (key == SDL_SCANCODE_BACKSPACE) window->rewinding = true;
    if (key == SDL_SCANCODE_P) {
        window->paused = !window->paused;
        if (window->paused) print_tick(window, "paused at");
    }
    if (key == SDL_SCANCODE_N) {
        window->paused = true;
        step(window);
        print_tick(window, "stepped to");
    }
}

static void press_key(Window *window, SDL_Scancode key) {
    Match *match = window->match;
    if (key == SDL_SCANCODE_TAB) window->inspecting = !window->inspecting;
    if (key == SDL_SCANCODE_H && !match->game.crowd) window->picking = true;
    if (key == SDL_SCANCODE_C) {
        window->selected = nearest_unit(match->game.world, PDA_NONE, ANY_SIDE, cursor_point(window), PDA_NUMBER(4));
        window->inspecting = true;
    }
    if (!match->online) press_time_key(window, key);
}

static void notice(Window *window, const SDL_Event *event) {
    SDL_Scancode key = event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    devices_notice(&window->devices, event);
    if (event->type == SDL_KEYUP && event->key.keysym.scancode == SDL_SCANCODE_BACKSPACE && window->rewinding) {
        window->rewinding = false;
        print_tick(window, "rewound to");
    }
    if (event->type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
        window->done = true;
    } else if (window->picking) {
        window->picking = !picker_notice(&window->highlight, event);
        if (!window->picking) window->pick = window->highlight + 1;
        window->devices.tapped = 0;
    } else if (key && (!event->key.repeat || key == SDL_SCANCODE_N)) {
        press_key(window, key);
    }
}

static void take_saved_tables(Window *window, double now) {
    const pda_tables *tables = reloader_poll(&window->reloader, now);
    if (!tables) return;
    /* The generated C runs until there is a reason to leave it. */
    if (!window->loads++ && !window->other_tables && pda_fingerprint(tables) == pda_fingerprint(&arena_tables)) {
        pda_unload_tables(tables);
        return;
    }
    killcam_stop(&window->cam);
    window->death.victim = PDA_NONE;
    pda_status status = solo_reload(&window->match->solo, tables);
    window->reload_status = status;
    window->reloaded_at = now;
    if (succeeded(status)) printf("tables reloaded\n");
}

static void run_frame(Window *window, double now, double seconds) {
    Match *match = window->match;
    for (SDL_Event event; SDL_PollEvent(&event);) notice(window, &event);
    if (!match->online) take_saved_tables(window, now);
    if (!pda_exists(match->game.world, window->selected)) window->selected = PDA_NONE;
    inspect(&window->inspector, match->game.world,
            window->inspecting && window->selected ? window->selected : match_hero(match));
    pass_time(window, seconds);
    sound_play(&window->sound, &match->effects, match_hero(match),
               !window->paused && !window->picking && !window->cam.replay);
    draw_screen(window, now);
}

static void run_frames(Window *window) {
    printf("window open\n");
    for (double last = clock_now(); !window->done && !window->failed;) {
        double now = clock_now();
        run_frame(window, now, now - last);
        last = now;
        /* For displays that do not wait for their refresh. */
        double spare = 1.0 / TICK_RATE - (clock_now() - now);
        if (spare > 0.004) SDL_Delay((Uint32)(spare * 1000) - 1);
    }
}

bool run_window(Match *match, const Options *options) {
    Window *window = calloc(1, sizeof *window);
    if (!window) return succeeded(PDA_NO_MEMORY);
    window->match = match;
    window->speed = (double)options->speed;
    window->pick = options->crowd ? 0 : (int)options->hero;
    window->picking = !options->hero && !options->crowd && !options->spectate;
    window->other_tables = strcmp(options->tables, ARENA_TABLES_FILE) != 0;
    bool fine = canvas_open(&window->canvas, options->font);
    if (fine) {
        sound_open(&window->sound);
        if (!match->online) reloader_open(&window->reloader, options->tables);
        run_frames(window);
        reloader_close(&window->reloader);
        fine = !window->failed;
    } else {
        fprintf(stderr, "arena: no window: %s\n", SDL_GetError());
    }
    pda_set_trace(match->game.world, NULL, NULL);
    killcam_stop(&window->cam);
    canvas_close(&window->canvas);
    free(window);
    return fine;
}
