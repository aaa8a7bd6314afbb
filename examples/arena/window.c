#include "window.h"

#include <math.h>
#include <stdlib.h>

#include "commands.h"
#include "pda/bytecode.h"
#include "sensing.h"

enum { REWIND_SPEED = 2, KILLCAM_DELAY = 40, CLOSE_SCALE = 22 };
#define SLOW_SPEED 0.25
/* A machine that falls further behind than this lets the game slow down. */
#define LONGEST_FRAME 0.25
#define TICKING_BUDGET 0.05

View window_view(Window *window) {
    Match *match = window->match;
    View view = view_of(&window->canvas, &match->game, &match->effects, match_hero(match));
    view.on_pad = window->devices.pad_aims;
    if (window->zoomed) view.focus = window->focus, view.scale = CLOSE_SCALE;
    return view;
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
    window->intent.team = window->team;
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
    window->ticks_owed +=
        fmin(seconds, LONGEST_FRAME) * match_tick_rate(window->match) * window->speed * (window->slow ? SLOW_SPEED : 1);
    double start = clock_now();
    while (window->ticks_owed >= 1 && !window->failed) {
        step(window);
        window->ticks_owed =
            clock_now() - start > TICKING_BUDGET ? fmod(window->ticks_owed, 1) : window->ticks_owed - 1;
    }
}

static void print_tick(Window *window, const char *what) {
    printf("%s tick %u\n", what, pda_tick_count(window->match->game.world));
}

/* Time is the player's to bend only when nobody shares it. */
static void bend_time(Window *window, Command command) {
    if (command == COMMAND_SLOW) window->slow = !window->slow;
    if (command == COMMAND_REWIND || command == COMMAND_SKIP) killcam_stop(&window->cam);
    if (command == COMMAND_REWIND) window->rewinding = true;
    if (command == COMMAND_PAUSE) window->paused = !window->paused;
    if (command == COMMAND_STEP) {
        window->paused = true;
        step(window);
        print_tick(window, "stepped to");
    }
}

static void obey(Window *window, Command command) {
    Match *match = window->match;
    if (command == COMMAND_INSPECT) window->inspecting = !window->inspecting;
    if (command == COMMAND_CHANGE_HERO) window->picking = window->plays;
    if (command == COMMAND_ZOOM && match->game.crowd) {
        window->focus = window->devices.pad_aims ? (Point){0, 0} : cursor_point(window);
        window->zoomed = !window->zoomed;
    }
    if (command == COMMAND_SELECT) {
        Point point = window->devices.pad_aims ? window->intent.aim : cursor_point(window);
        window->selected = nearest_unit(match->game.world, PDA_NONE, ANY_SIDE, point, PDA_NUMBER(4));
        window->inspecting = true;
    }
    if (!match->online) bend_time(window, command);
}

static void notice_in_picker(Window *window, const SDL_Event *event) {
    window->devices.tapped = 0;
    if (!picker_notice(&window->picker, window->match->game.world, match_seat(window->match), event)) return;
    window->picking = false;
    window->pick = window->picker.highlight + 1;
    window->team = window->picker.team;
}

static void notice(Window *window, const SDL_Event *event) {
    Command command = command_of(event);
    devices_notice(&window->devices, event);
    if (command == COMMAND_END_REWIND) window->rewinding = false;
    if (command == COMMAND_LEAVE && window->picking && window->pick)
        window->picking = false;
    else if (event->type == SDL_QUIT || command == COMMAND_LEAVE)
        window->done = true;
    else if (window->picking)
        notice_in_picker(window, event);
    else
        obey(window, command);
}

static void take_saved_tables(Window *window) {
    const pda_tables *tables = reloader_poll(&window->reloader, window->now);
    if (!tables) return;
    /* The generated C runs until there is a reason to leave it. */
    if (!window->loads++ && pda_fingerprint(tables) == pda_fingerprint(pda_world_tables(window->match->game.world))) {
        pda_unload_tables(tables);
        return;
    }
    killcam_stop(&window->cam);
    window->death.victim = PDA_NONE;
    window->reload_status = solo_reload(&window->match->solo, tables);
    window->reloaded_at = window->now;
    if (succeeded(window->reload_status)) printf("tables reloaded\n");
}

void window_advance(Window *window, double seconds) {
    Match *match = window->match;
    window->now += seconds;
    for (SDL_Event event; SDL_PollEvent(&event);) notice(window, &event);
    if (!match->online) take_saved_tables(window);
    if (!pda_exists(match->game.world, window->selected)) window->selected = PDA_NONE;
    inspect(&window->inspector, match->game.world,
            window->inspecting && window->selected ? window->selected : match_hero(match));
    pass_time(window, seconds);
    sound_play(&window->sound, &match->effects, match_hero(match),
               !window->paused && !window->picking && !window->cam.replay);
}

Window *window_open(Match *match, const Options *options) {
    Window *window = calloc(1, sizeof *window);
    if (!window) return succeeded(PDA_NO_MEMORY), NULL;
    window->match = match;
    window->speed = (double)options->speed;
    window->plays = !options->crowd && !options->spectate;
    window->pick = window->plays ? match->pick : 0;
    window->team = options->team;
    window->picker = (Picker){SDL_max(match->pick - 1, 0), options->team};
    window->picking = window->plays && !window->pick;
    if (!canvas_open(&window->canvas, options->font)) {
        fprintf(stderr, "arena: no window: %s\n", SDL_GetError());
        window_close(window);
        return NULL;
    }
    sound_open(&window->sound);
    if (!match->online) reloader_open(&window->reloader, options->tables ? options->tables : ARENA_TABLES_FILE);
    return window;
}

void window_close(Window *window) {
    reloader_close(&window->reloader);
    pda_set_trace(window->match->game.world, NULL, NULL);
    killcam_stop(&window->cam);
    canvas_close(&window->canvas);
    free(window);
}
