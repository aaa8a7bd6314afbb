#include "deciding.h"

#include <stdlib.h>

#include "roster.h"
#include "sensing.h"

enum { DEAD_ZONE = 8000, STICK_MOST = 32767, STICK_REACH = 9, TICKS_A_SKILL = 40 };

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton pad;
} bindings[] = {
    [BUTTON_SKILL1] = {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_X},
    [BUTTON_SKILL2] = {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_Y},
    [BUTTON_SKILL3] = {SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_B},
    [BUTTON_SKILL4] = {SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [BUTTON_ATTACK] = {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
    [BUTTON_RELOAD] = {SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
};
enum { BINDING_COUNT = sizeof bindings / sizeof *bindings };

static void notice_taps(Devices *devices, const SDL_Event *event) {
    for (int button = 0; button < BINDING_COUNT; button++)
        if ((event->type == SDL_KEYDOWN && event->key.keysym.scancode == bindings[button].key) ||
            (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == bindings[button].pad))
            devices->tapped |= BUTTON_BIT(button);
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        devices->tapped |= BUTTON_BIT(BUTTON_ATTACK);
}

void devices_notice(Devices *devices, const SDL_Event *event) {
    notice_taps(devices, event);
    if (event->type == SDL_MOUSEMOTION) {
        devices->cursor = (SDL_Point){event->motion.x, event->motion.y};
        devices->pad_aims = false;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN ||
        (event->type == SDL_CONTROLLERAXISMOTION && abs(event->caxis.value) > DEAD_ZONE))
        devices->pad_aims = true;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED && devices->pad && !SDL_GameControllerGetAttached(devices->pad)) {
        SDL_GameControllerClose(devices->pad);
        *devices = (Devices){.cursor = devices->cursor};
    }
    /* When one is pulled out, another may be there already. */
    if (event->type != SDL_CONTROLLERDEVICEADDED && event->type != SDL_CONTROLLERDEVICEREMOVED) return;
    for (int i = 0; i < SDL_NumJoysticks() && !devices->pad; i++) devices->pad = SDL_GameControllerOpen(i);
}

/* Each axis is from -PDA_ONE to PDA_ONE. */
static Point stick(SDL_GameController *pad, SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    if (!pad) return (Point){0, 0};
    int x = SDL_GameControllerGetAxis(pad, across), y = SDL_GameControllerGetAxis(pad, down);
    if (pda_length(x, y, 0) < DEAD_ZONE) return (Point){0, 0};
    return (Point){x * PDA_ONE / STICK_MOST, y * PDA_ONE / STICK_MOST};
}

static unsigned buttons_down(Devices *devices) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    unsigned buttons = devices->tapped;
    devices->tapped = 0;
    for (int button = 0; button < BINDING_COUNT; button++)
        if (keys[bindings[button].key] ||
            (devices->pad && SDL_GameControllerGetButton(devices->pad, bindings[button].pad)))
            buttons |= BUTTON_BIT(button);
    if (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK) buttons |= BUTTON_BIT(BUTTON_ATTACK);
    return buttons;
}

static Point walk_direction(const Devices *devices) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    Point way = {PDA_NUMBER(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]),
                 PDA_NUMBER(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])};
    return way.x || way.y ? way : stick(devices->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
}

/* With the right stick at rest, it is the nearest foe. */
static Point pad_aim(const Devices *devices, pda_world *world, pda_entity hero) {
    Point place = place_of(world, hero);
    Point way = stick(devices->pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    if (way.x || way.y) return (Point){place.x + way.x * STICK_REACH, place.y + way.y * STICK_REACH};
    return place_of(world, nearest_unit(world, hero, FOES, place, PDA_MAX));
}

static void walk(Intent *intent, Point way) {
    intent->walking = way.x || way.y;
    intent->heading = (int)PDA_WHOLE(pda_atan2(way.y, way.x));
}

static void walk_to_aim(Intent *intent, Point from, pda_number near_enough) {
    Point way = {intent->aim.x - from.x, intent->aim.y - from.y};
    if (pda_length(way.x, way.y, 0) > near_enough) walk(intent, way);
}

Intent decide_by_devices(Devices *devices, pda_world *world, pda_entity hero, Point cursor) {
    Intent intent = {.buttons = buttons_down(devices),
                     .aim = devices->pad_aims ? pad_aim(devices, world, hero) : cursor};
    Point way = walk_direction(devices);
    walk(&intent, way);
    if (way.y > PDA_ONE / 2) intent.buttons |= BUTTON_BIT(BUTTON_DOWN);
    if (pda_abs(way.x) > PDA_ONE / 2) intent.buttons |= BUTTON_BIT(BUTTON_FORWARD);
    if (!intent.walking && (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_RMASK))
        walk_to_aim(&intent, place_of(world, hero), PDA_ONE / 2);
    return intent;
}

Intent decide_alone(pda_world *world, pda_entity hero) {
    Point place = place_of(world, hero);
    pda_entity foe = nearest_unit(world, hero, FOES, place, PDA_MAX);
    Intent intent = {.aim = place_of(world, foe)};
    walk_to_aim(&intent, place, arena_get_attack_range(world, hero) * 9 / 10);
    if (foe && !intent.walking)
        intent.buttons = BUTTON_BIT(BUTTON_ATTACK) | BUTTON_BIT(pda_tick_count(world) / TICKS_A_SKILL % SKILL_COUNT);
    return intent;
}
