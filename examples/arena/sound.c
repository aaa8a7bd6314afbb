#include "sound.h"

#include <math.h>

enum { RATE = 22050, QUEUED_SAMPLES = RATE / 15 };

void sound_open(Sound *sound) {
    SDL_AudioSpec wanted = {.freq = RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
    *sound = (Sound){0};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (sound->device) SDL_PauseAudioDevice(sound->device, 0);
}

/* From a pentatonic scale, so that any two go together. */
static float pitch_of(pda_text name, float lowest) {
    static const int semitones[] = {0, 3, 5, 7, 10, 12, 15, 17};
    return lowest * exp2f(semitones[(uint64_t)name % 8] / 12.f);
}

static void start_blips(Sound *sound, const Effects *effects, pda_entity hero) {
    for (; sound->flashes_heard < effects->flash_count; sound->flashes_heard++) {
        const Flash *flash = &effects->flashes[sound->flashes_heard % MOST_FLASHES];
        if (flash->kind == FLASH_NONE || flash->kind == FLASH_NUMBER) continue;
        sound->blips[sound->flashes_heard % VOICES] = (Voice){
            pitch_of(flash->look, flash->kind == FLASH_BURST ? 110 : 330), 0, flash->entity == hero ? 0.12f : 0.03f};
    }
}

static bool tune_hum(Sound *sound, const Effects *effects, pda_entity hero) {
    for (const Running *running = effects->running; running < effects->running + effects->running_count; running++) {
        if (running->entity != hero || running->kind == RUNNING_CLIP) continue;
        sound->hum.pitch = pitch_of(running->look, 82.5f);
        return true;
    }
    return false;
}

static float next_sample(Voice *voice, float goal) {
    voice->phase = fmodf(voice->phase + voice->pitch / RATE, 1);
    voice->level += (goal - voice->level) * 25 / RATE;
    return voice->level * (4 * fabsf(voice->phase - 0.5f) - 1);
}

void sound_play(Sound *sound, const Effects *effects, pda_entity hero, bool running) {
    if (!sound->device) return;
    start_blips(sound, effects, hero);
    float hum = running && tune_hum(sound, effects, hero) ? 0.03f : 0, samples[QUEUED_SAMPLES];
    int count = QUEUED_SAMPLES - (int)(SDL_GetQueuedAudioSize(sound->device) / sizeof *samples);
    for (int i = 0; i < count; i++) {
        samples[i] = next_sample(&sound->hum, hum);
        for (int voice = 0; voice < VOICES; voice++) samples[i] += next_sample(&sound->blips[voice], 0);
    }
    if (count > 0) SDL_QueueAudio(sound->device, samples, count * sizeof *samples);
}
