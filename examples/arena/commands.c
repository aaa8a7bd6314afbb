#include "commands.h"

#include <stdbool.h>

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton pad;
} bindings[COMMAND_END_REWIND] = {
    [COMMAND_LEAVE] = {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_INVALID},
    [COMMAND_INSPECT] = {SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [COMMAND_SELECT] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    [COMMAND_ZOOM] = {SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_A},
    [COMMAND_CHANGE_HERO] = {SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_BACK},
    [COMMAND_PAUSE] = {SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_START},
    [COMMAND_STEP] = {SDL_SCANCODE_N, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [COMMAND_SLOW] = {SDL_SCANCODE_T, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [COMMAND_SKIP] = {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    [COMMAND_REWIND] = {SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
};

Command command_of(const SDL_Event *event) {
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (!is_key && event->type != SDL_CONTROLLERBUTTONDOWN && event->type != SDL_CONTROLLERBUTTONUP)
        return COMMAND_NONE;
    for (Command command = COMMAND_LEAVE; command < COMMAND_END_REWIND; command++) {
        if (is_key ? event->key.keysym.scancode != bindings[command].key
                   : event->cbutton.button != bindings[command].pad)
            continue;
        if (event->type == SDL_KEYUP || event->type == SDL_CONTROLLERBUTTONUP)
            return command == COMMAND_REWIND ? COMMAND_END_REWIND : COMMAND_NONE;
        return is_key && event->key.repeat && command != COMMAND_STEP ? COMMAND_NONE : command;
    }
    return COMMAND_NONE;
}
