/* Whatever bytes a restore or an import accepts must give a world that runs, and that can be saved and restored again.
 */
#include <stdlib.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "pda/snapshot.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const pda_tables *load_tables(void) {
    static Arena arena;
    static Diagnostics diagnostics = {.arena = &arena};
    return bytecode_tables(lower(check_file(&diagnostics, PDAC_SOURCE_DIR "/tests/compat/save-1/tables.xml", NULL)));
}

static void ignore(void *user, pda_entity entity, const char *field, const char *value) {
    (void)user, (void)entity, (void)field, (void)value;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const pda_tables *tables;
    static char saved[1 << 17];
    if (!tables) tables = load_tables();
    pda_world_def def = PDA_WORLD_DEF(tables);
    def.max_entities = def.max_messages = def.max_events = 8;
    pda_world *world = NULL;
    if (pda_world_create(&def, &world) != PDA_OK) abort();
    pda_list_snapshot(bytes, size, NULL, ignore, NULL);
    pda_restore(world, bytes, size, NULL);
    pda_import(world, bytes, size, NULL, NULL);
    for (int tick = 0; tick < 12; tick++) {
        pda_send(world, pda_next_entity(world, PDA_NONE), (pda_id)tick % 2, NULL, 0, PDA_NONE);
        pda_tick(world);
    }
    if (pda_save(world, saved, sizeof saved, &size) != PDA_OK || pda_restore(world, saved, size, NULL) != PDA_OK)
        abort();
    pda_world_destroy(world);
    return 0;
}
