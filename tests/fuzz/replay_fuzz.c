/* Whatever bytes open as a recording must play and seek without harm. */
#include <stdlib.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "pda/replay.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const pda_tables *load_tables(void) {
    static Arena arena;
    static Diagnostics diagnostics = {.arena = &arena};
    return bytecode_tables(lower(check_file(&diagnostics, PDAC_SOURCE_DIR "/tests/compat/recording-1/duel.xml", NULL)));
}

/* A keyframe may ask for a world of any size. */
static void *allocate_modestly(void *user, size_t size) {
    (void)user;
    return size < (size_t)64 << 20 ? malloc(size) : NULL;
}

static void release(void *user, void *memory, size_t size) {
    (void)user, (void)size;
    free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const pda_tables *tables;
    if (!tables) tables = load_tables();
    pda_recording *recording = NULL;
    pda_replay *replay = NULL;
    pda_recording_open(bytes, size, &(pda_allocator){allocate_modestly, release, NULL}, &recording);
    pda_replay_create(recording, &(pda_replay_def){.tables = tables, .edited = true}, &replay);
    for (pda_status status = PDA_OK; status == PDA_OK || status == PDA_DESYNC;) status = pda_replay_step(replay);
    pda_recording_info info = pda_recording_get_info(recording);
    pda_replay_seek(replay, info.end_tick);
    pda_replay_seek(replay, info.first_tick + 3);
    pda_replay_destroy(replay);
    pda_recording_close(recording);
    return 0;
}
