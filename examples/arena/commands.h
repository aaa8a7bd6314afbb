/* What the keys and buttons that do not steer the hero ask of the window. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include <SDL.h>

typedef enum Command {
    COMMAND_NONE,
    COMMAND_LEAVE,
    COMMAND_INSPECT,
    COMMAND_SELECT,
    COMMAND_ZOOM,
    COMMAND_CHANGE_HERO,
    COMMAND_PAUSE,
    COMMAND_STEP,
    COMMAND_SLOW,
    COMMAND_SKIP,
    COMMAND_REWIND,
    COMMAND_END_REWIND,
} Command;

Command command_of(const SDL_Event *event);

#endif
