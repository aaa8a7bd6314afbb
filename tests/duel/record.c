/* record RECORDING SAVE DAMAGE: a game built on duel.h that records 12 ticks without its tables, and then saves. */
#include <stdio.h>
#include <stdlib.h>

#include "duel.h"
#include "pda/replay.h"
#include "pda/snapshot.h"

static bool write_part(void *file, pda_part part, const void *bytes, size_t size) {
    (void)part;
    return fwrite(bytes, 1, size, file) == size;
}

static bool record(pda_world *world, FILE *file, long damage) {
    pda_recorder *recorder = NULL;
    pda_entity unit = PDA_NONE;
    if (pda_recorder_create(world, &(pda_recorder_def){.write = write_part, .user = file, .keyframe_ticks = 8},
                            &recorder) != PDA_OK)
        return false;
    duel_spawn(world, DUEL_CHARACTER_Unit, NULL, 0, &unit);
    for (int tick = 0; tick < 12; tick++) {
        if (tick == 5) duel_send_hit(world, unit, PDA_NUMBER(damage), DUEL_School_frost);
        pda_tick(world);
    }
    return pda_recorder_destroy(recorder) == PDA_OK;
}

static bool save(pda_world *world, FILE *file) {
    char bytes[4096];
    size_t size = 0;
    return pda_save(world, bytes, sizeof bytes, &size) == PDA_OK && fwrite(bytes, 1, size, file) == size;
}

int main(int count, char **arguments) {
    pda_world_def def = PDA_WORLD_DEF(&duel_tables);
    pda_world *world = NULL;
    if (count != 4 || pda_world_create(&def, &world) != PDA_OK) return 1;
    FILE *recording = fopen(arguments[1], "wb"), *saved = fopen(arguments[2], "wb");
    bool done = recording && saved && record(world, recording, strtol(arguments[3], NULL, 10)) && save(world, saved);
    if (recording && fclose(recording)) done = false;
    if (saved && fclose(saved)) done = false;
    pda_world_destroy(world);
    return !done;
}
