/* Puts a stage's world away and brings it back, exactly. The search goes on only from moments that a real run reached,
 * so whatever it finds can be played again. */
#pragma once
#include "prove/store.h"
#include "scenario/stage.h"

/* Appends the moment, packed. `scratch` is overwritten. */
void moment_pack(const Stage *stage, Buffer *packed, Buffer *scratch);
/* Reads one packed moment and moves past it. */
void moment_unpack(const uint8_t **packed, Buffer *moment);
/* Of one that was unpacked. */
void moment_restore(Stage *stage, const Buffer *moment);
