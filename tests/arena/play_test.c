/* Plays the arena in a window with no display. The test passes the time itself, a tick a frame, and its gamepad is a
 * virtual one of SDL's, so every run is the same. */
#include <getopt.h>
#include <stdlib.h>

#include "../unit/harness.h"
#include "pda/debug.h"
#include "screen.h"
#include "sensing.h"

enum { SECOND = 60, MINUTE = 60 * SECOND, FULL_TILT = 32767 };

#define OPEN(...) open_with((char *[]){"arena", __VA_ARGS__, NULL})

static Window *open_with(char **words) {
    int count = 0;
    while (words[count]) count++;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* Any real gamepad of this machine stays out of it. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    optind = 1;
    Options options = read_options(count, words);
    Match *match = match_open(&options);
    Window *window = match ? window_open(match, &options) : NULL;
    if (!window) exit(EXIT_FAILURE);
    return window;
}

static void finish(Window *window) {
    Match *match = window->match;
    CHECK(!window->failed);
    window_close(window);
    match_close(match);
}

static void pass(Window *window, int frames) {
    while (frames--) window_advance(window, 1.0 / SECOND);
}

static pda_world *world_of(const Window *window) {
    return window->match->game.world;
}

static uint32_t ticks_in(Window *window, int frames) {
    uint32_t before = pda_tick_count(world_of(window));
    pass(window, frames);
    return pda_tick_count(world_of(window)) - before;
}

static Point hero_place(const Window *window) {
    return place_of(world_of(window), match_hero(window->match));
}

static void send_key(SDL_EventType type, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.scancode = key}});
}

static void type(SDL_Scancode key) {
    send_key(SDL_KEYDOWN, key);
    send_key(SDL_KEYUP, key);
}

static SDL_Joystick *plug_in(Window *window) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    pass(window, 1);
    return SDL_JoystickOpen(index);
}

static void tap(Window *window, SDL_Joystick *pad, SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        pass(window, 1);
    }
}

/* How many pixels of a frame have that colour. */
static int pixels_of(Window *window, uint32_t colour) {
    static uint32_t pixels[CANVAS_WIDTH * CANVAS_HEIGHT];
    int count = 0;
    draw_screen(window);
    SDL_RenderReadPixels(window->canvas.renderer, NULL, SDL_PIXELFORMAT_RGB888, pixels, CANVAS_WIDTH * sizeof *pixels);
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++) count += (pixels[i] & 0xffffff) == colour;
    return count;
}

/* ---- The gamepad ---- */

TEST(a_gamepad_picks_a_hero_and_a_side) {
    Window *window = OPEN("--seed", "1");
    SDL_Joystick *pad = plug_in(window);
    tap(window, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(window, pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap(window, pad, SDL_CONTROLLER_BUTTON_Y);
    CHECK(pixels_of(window, RED) && !pixels_of(window, BLUE));
    CHECK_INT(ticks_in(window, SECOND), 0);
    tap(window, pad, SDL_CONTROLLER_BUTTON_A);
    CHECK(pda_is(world_of(window), match_hero(window->match), hero_at(world_of(window), 6)));
    CHECK_INT(team_of(world_of(window), match_hero(window->match)), RED_TEAM);
    finish(window);
}

TEST(a_gamepad_walks_aims_and_casts_until_it_is_pulled_out) {
    Window *window = OPEN("--hero", "Rimebow");
    SDL_Joystick *pad = plug_in(window);
    Point start = hero_place(window);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, FULL_TILT / 8);
    pass(window, 10);
    CHECK_INT(hero_place(window).x, start.x);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -FULL_TILT);
    tap(window, pad, SDL_CONTROLLER_BUTTON_X);
    CHECK_INT(arena_get_facing(world_of(window), match_hero(window->match)), PDA_NUMBER(-90));
    pass(window, SECOND);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, FULL_TILT);
    pass(window, SECOND / 2);
    CHECK(hero_place(window).x > start.x + PDA_NUMBER(2));

    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    pass(window, 2);
    CHECK(!window->intent.walking && !window->devices.pad);
    plug_in(window);
    CHECK(window->devices.pad);
    finish(window);
}

static void steer_to_foe(Window *window, SDL_Joystick *pad) {
    Intent wish = decide_alone(world_of(window), match_hero(window->match));
    pda_number heading = PDA_NUMBER(wish.heading), tilt = wish.walking * FULL_TILT;
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)pda_mul(tilt, pda_cos(heading)));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)pda_mul(tilt, pda_sin(heading)));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, !wish.walking);
}

TEST(a_gamepad_slays_a_hero_and_plays_a_match_to_its_end) {
    Window *window = OPEN("--hero", "Rimebow");
    SDL_Joystick *pad = plug_in(window);
    const GameState *state = &window->match->game.state;
    for (int frame = 0; frame < 10 * MINUTE && !arena_get_winner(world_of(window), state->referee); frame++) {
        steer_to_foe(window, pad);
        pass(window, 1);
        if (frame % (10 * SECOND) == 0) draw_screen(window);
    }
    CHECK(state->seats[0].kills > 0 && arena_get_winner(world_of(window), state->referee));
    type(SDL_SCANCODE_RETURN);
    pass(window, 1);
    CHECK(pixels_of(window, PANEL) > 50000);
    finish(window);
}

/* ---- Time ---- */

TEST(time_slows_down_pauses_and_steps) {
    Window *window = OPEN("--hero", "1");
    CHECK_INT(ticks_in(window, SECOND), SECOND);
    type(SDL_SCANCODE_T);
    CHECK_INT(ticks_in(window, SECOND), SECOND / 4);
    type(SDL_SCANCODE_T);
    type(SDL_SCANCODE_P);
    CHECK_INT(ticks_in(window, SECOND), 0);
    type(SDL_SCANCODE_N);
    CHECK_INT(ticks_in(window, SECOND), 1);
    tap(window, plug_in(window), SDL_CONTROLLER_BUTTON_START);
    CHECK_INT(ticks_in(window, SECOND), SECOND);
    finish(window);
}

TEST(a_rewind_brings_back_the_world_and_its_effects_and_plays_on_alike) {
    Window *window = OPEN("--hero", "1");
    pass(window, 5 * SECOND);
    uint64_t early = pda_hash(world_of(window));
    size_t running = window->match->effects.running_count;
    pass(window, 4 * SECOND);
    uint64_t late = pda_hash(world_of(window));
    send_key(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE);
    pass(window, 2 * SECOND);
    CHECK(pda_hash(world_of(window)) == early && running);
    CHECK_INT(window->match->effects.running_count, running);
    send_key(SDL_KEYUP, SDL_SCANCODE_BACKSPACE);
    pass(window, 4 * SECOND);
    CHECK(pda_hash(world_of(window)) == late);
    finish(window);
}

TEST(a_death_plays_a_kill_cam_up_to_the_present) {
    Window *window = OPEN("--hero", "1");
    pass(window, 12 * SECOND);
    pda_entity hero = match_hero(window->match);
    arena_send_kill(world_of(window), hero);
    pass(window, SECOND);
    REQUIRE(window->cam.replay != NULL);
    CHECK(is_alive(pda_replay_world(window->cam.replay), hero) && pixels_of(window, 0) > 100000);
    uint32_t present = pda_tick_count(world_of(window)), shown = 0;
    while (window->cam.replay) {
        shown = pda_tick_count(pda_replay_world(window->cam.replay));
        pass(window, 1);
    }
    CHECK_INT(shown, present);
    pass(window, 3 * SECOND);
    CHECK(is_alive(world_of(window), hero));
    finish(window);
}

/* ---- What it shows ---- */

TEST(the_inspector_says_why_an_order_was_not_taken) {
    Window *window = OPEN("--hero", "Cindermage");
    type(SDL_SCANCODE_TAB);
    pass(window, 2);
    type(SDL_SCANCODE_R);
    pass(window, SECOND);
    CHECK_STRING(window->inspector.order, "");
    int before = pixels_of(window, GOLD);
    type(SDL_SCANCODE_R);
    pass(window, 2);
    CHECK_STRING(window->inspector.order, "Flame Fan");
    CHECK_CONTAINS(window->inspector.reason, "cooldown");
    CHECK_CONTAINS(window->inspector.place, "cindermage.xml:");
    CHECK(pixels_of(window, GOLD) > before);
    finish(window);
}

TEST(a_busy_hero_is_the_reason_only_for_a_skill_that_is_ready) {
    Window *window = OPEN("--hero", "Cindermage");
    pass(window, 2);
    type(SDL_SCANCODE_R);
    pass(window, 2);
    type(SDL_SCANCODE_E);
    pass(window, 2);
    CHECK_STRING(window->inspector.reason, "blocked by Flame Fan");
    pass(window, SECOND);
    type(SDL_SCANCODE_E);
    pass(window, 2);
    type(SDL_SCANCODE_R);
    pass(window, 2);
    CHECK(arena_in_state(world_of(window), match_hero(window->match), ARENA_STATE_LayEmberTrap));
    CHECK_STRING(window->inspector.reason, "still on cooldown");
    finish(window);
}

TEST(a_crowd_is_drawn_as_it_fights) {
    Window *window = OPEN("--stress", "400");
    pass(window, 10 * SECOND);
    CHECK(take_census(world_of(window)).fallen && window->tick_seconds > 0);
    CHECK(pixels_of(window, BLUE) > 1000 && pixels_of(window, RED) > 1000);
    int far_off = pixels_of(window, GOLD);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = CANVAS_WIDTH / 2, .y = CANVAS_HEIGHT / 2}});
    type(SDL_SCANCODE_Z);
    window_advance(window, 0);
    CHECK(window_view(window).scale > 20 && pixels_of(window, GOLD) != far_off);
    finish(window);
}

TEST(a_skill_that_needs_a_target_finds_one_that_will_do) {
    Window *window = OPEN("--hero", "Cindermage");
    pass(window, 2);
    pda_world *world = world_of(window);
    pda_entity hero = match_hero(window->match), foe = window->match->game.state.bots[1][0];
    Point far_off = {0, PDA_NUMBER(100)};
    CHECK_INT(skill_target(world, hero, ARENA_INPUT_skill1, far_off), PDA_NONE);
    arena_set_x(world, foe, hero_place(window).x + PDA_NUMBER(3));
    pass(window, 1);
    CHECK_INT(skill_target(world, hero, ARENA_INPUT_skill1, far_off), foe);
    CHECK_INT(skill_target(world, hero, ARENA_INPUT_skill3, far_off), PDA_NONE);
    finish(window);
}

/* ---- Two players, as a session would run them ---- */

typedef struct Duel {
    Game game;
    pda_player players[2];
    Requests requests[2];
    int picks[2];
} Duel;

static void run_duel(Duel *duel, int ticks) {
    const Seat *seats = duel->game.state.seats;
    pda_world *world = duel->game.world;
    while (ticks--) {
        for (int i = 0; i < 2; i++) {
            Intent intent = decide_alone(world, seats[i].hero);
            intent.pick = duel->picks[i];
            duel->players[i].controls = make_controls(&duel->requests[i], &intent, world, seats[i].hero);
        }
        game_before(&duel->game, duel->players, 2);
        for (int i = 0; i < 2; i++)
            if (duel->players[i].present) send_orders(world, seats[i].hero, &duel->players[i].controls);
        pda_tick(world);
        game_after(&duel->game);
    }
}

TEST(players_fight_one_another_and_change_heroes_only_at_their_camp) {
    Duel duel = {.players = {{.present = true, .known = true}, {.present = true, .known = true}}, .picks = {1, 2}};
    REQUIRE(game_create(&duel.game, NULL, 0, 0) == PDA_OK);
    const Seat *seats = duel.game.state.seats;
    pda_world *world = duel.game.world;
    run_duel(&duel, SECOND);
    duel.picks[0] = 3;
    run_duel(&duel, SECOND / 2);
    CHECK(seats[0].pick == 1 && seats[0].team == BLUE_TEAM && seats[1].team == RED_TEAM);
    bool slew_the_other = false;
    for (int tick = 0; tick < 20 * MINUTE && !(slew_the_other && seats[0].pick == 3); tick++) {
        run_duel(&duel, 1);
        for (int i = 0; i < 2; i++) slew_the_other |= arena_get_killer(world, seats[i].hero) == seats[!i].hero;
    }
    CHECK(slew_the_other && seats[0].pick == 3);
    for (int present = 0; present < 2; present++) {
        duel.players[1].present = present;
        run_duel(&duel, 2);
        CHECK_INT(arena_in_state(world, seats[1].hero, ARENA_STATE_Bot), !present);
    }
    game_destroy(&duel.game);
}
