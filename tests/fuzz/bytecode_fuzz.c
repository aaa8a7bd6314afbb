/* The loader and its verifier must survive any bytes, and what they accept must make a world. A .pda file is good for
 * one release only, so none is kept as a seed: the input is tried as it is, and as edits to a file made here. */
#include <stdlib.h>
#include <string.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "pda/bytecode.h"

enum { EDIT_BYTES = 3, MOST_EDITS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static FileBytes make_file(void) {
    static Arena arena;
    static Diagnostics diagnostics = {.arena = &arena};
    const Model *model = check_file(&diagnostics, PDAC_SOURCE_DIR "/tests/compat/recording-1/duel.xml", NULL);
    return bytecode_file(&arena, bytecode_tables(lower(model)));
}

static void try_file(const void *bytes, size_t size) {
    const pda_tables *tables = NULL;
    if (pda_load_tables(bytes, size, NULL, &tables) != PDA_OK) return;
    pda_info info;
    for (pda_kind kind = 0; kind <= PDA_KIND_CONSTANT; kind++)
        for (pda_id id = 0; id < pda_id_count(tables, kind); id++) pda_describe_member(tables, kind, id, 0, &info);
    pda_world_def def = PDA_WORLD_DEF(tables);
    def.max_entities = def.max_messages = def.max_events = 1;
    pda_world *world = NULL;
    pda_world_create(&def, &world);
    pda_world_destroy(world);
    pda_unload_tables(tables);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static FileBytes sound;
    if (!sound.size) sound = make_file();
    try_file(bytes, size);
    uint8_t *edited = malloc(sound.size);
    if (!edited) abort();
    memcpy(edited, sound.bytes, sound.size);
    for (size_t i = 0; i < MOST_EDITS && size >= EDIT_BYTES; i++, bytes += EDIT_BYTES, size -= EDIT_BYTES) {
        edited[(size_t)(bytes[0] << 8 | bytes[1]) % sound.size] = bytes[2];
        try_file(edited, sound.size);
    }
    free(edited);
    return 0;
}
