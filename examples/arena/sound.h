/* Sounds, made up from their names: a blip for each sync one, and a hum for as long as an effect runs on the hero. */
#ifndef SOUND_H
#define SOUND_H

#include <SDL.h>

#include "effects.h"

enum { VOICES = 8 };

typedef struct Voice {
    float pitch, phase, level;
} Voice;

typedef struct Sound {
    SDL_AudioDeviceID device; /* 0 if there is none, and then the game is silent */
    Voice blips[VOICES], hum;
    size_t flashes_heard;
} Sound;

void sound_open(Sound *sound);
/* Once a frame. */
void sound_play(Sound *sound, const Effects *effects, pda_entity hero, bool running);

#endif
