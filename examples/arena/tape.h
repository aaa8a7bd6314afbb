/* The last seconds of a world, as a recording in memory. */
#ifndef TAPE_H
#define TAPE_H

#include "pda/replay.h"

enum { TAPE_TICKS = 240 }; /* it keeps at least this many, once it has run that long */

/* Starts as zero. */
typedef struct Tape {
    pda_recorder *recorder;
    uint8_t *bytes;
    size_t size, capacity;
    size_t opening_size, last_keyframe;
} Tape;

/* Does nothing if it is running. */
pda_status tape_start(Tape *tape, pda_world *world);
/* Forgets what it holds. */
void tape_stop(Tape *tape);

#endif
