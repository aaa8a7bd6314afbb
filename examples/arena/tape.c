#include "tape.h"

#include <stdlib.h>
#include <string.h>

/* The opening followed by the parts from any keyframe on is a recording too, so old parts can just be cut out. */
static void cut_before_last_keyframe(Tape *tape) {
    size_t kept = tape->size - tape->last_keyframe;
    memmove(tape->bytes + tape->opening_size, tape->bytes + tape->last_keyframe, kept);
    tape->size = tape->last_keyframe = tape->opening_size + kept;
}

static bool write_part(void *user, pda_part part, const void *bytes, size_t size) {
    Tape *tape = user;
    if (part == PDA_PART_KEYFRAME) cut_before_last_keyframe(tape);
    if (tape->size + size > tape->capacity) {
        uint8_t *larger = realloc(tape->bytes, 2 * (tape->size + size));
        if (!larger) return false;
        tape->bytes = larger;
        tape->capacity = 2 * (tape->size + size);
    }
    memcpy(tape->bytes + tape->size, bytes, size);
    tape->size += size;
    if (part == PDA_PART_OPENING) tape->opening_size = tape->last_keyframe = tape->size;
    return true;
}

pda_status tape_start(Tape *tape, pda_world *world) {
    if (tape->recorder) return PDA_OK;
    pda_recorder_def def = {.write = write_part, .user = tape, .keyframe_ticks = TAPE_TICKS};
    return pda_recorder_create(world, &def, &tape->recorder);
}

void tape_stop(Tape *tape) {
    pda_recorder_destroy(tape->recorder);
    free(tape->bytes);
    *tape = (Tape){0};
}
