/* Puts a stage's world away and brings it back, exactly. The search goes on only from moments that a real run reached,
 * so whatever it finds can be played again. */
#pragma once
#include "prove/store.h"
#include "scenario/stage.h"

/* Appends the stage's moment, as plain words. */
void moment_take(const Stage *stage, Buffer *moments);
void moment_restore(Stage *stage, const Buffer *moment);
/* Appends a short form of the last moment of `moments`, which begins at `start`. */
void moment_pack(const Buffer *moments, size_t start, Buffer *packed);
/* Reads one packed moment and moves past it. */
void moment_unpack(const uint8_t **packed, Buffer *moment);
