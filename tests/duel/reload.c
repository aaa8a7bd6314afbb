/* A game built on duel.h that moves to each .pda file on its command line in turn, and prints what it then sees. */
#include <stdio.h>

#include "duel.h"
#include "pda/bytecode.h"
#include "pda/snapshot.h"

static pda_status load(const char *path, const pda_tables **tables) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) fclose(file);
    return pda_load_tables(bytes, size, NULL, tables);
}

static pda_number armour(void *user) {
    (void)user;
    return PDA_NUMBER(1);
}

static void hit_and_report(pda_world *world, pda_entity unit) {
    duel_send_hit(world, unit, PDA_NUMBER(10), DUEL_School_frost);
    pda_tick(world);
    pda_tick(world);
    printf("hp %d, %s, %s\n", (int)PDA_WHOLE(duel_get_hp(world, unit)),
           duel_get_last(world, unit) == DUEL_School_frost ? "frost" : "fire",
           duel_in_state(world, unit, DUEL_STATE_Unit_Burning) ? "burning" : "not burning");
}

int main(int count, char **paths) {
    duel_queries queries = {.armour = armour};
    pda_world_def def = PDA_WORLD_DEF(&duel_tables);
    def.query = duel_answer;
    def.query_user = &queries;
    pda_world *world = NULL;
    pda_entity unit = PDA_NONE;
    if (pda_world_create(&def, &world) != PDA_OK) return 1;
    duel_spawn(world, DUEL_CHARACTER_Unit, NULL, 0, &unit);
    duel_push(world, unit, DUEL_STATE_Unit_Burning, NULL);
    hit_and_report(world, unit);

    const pda_tables *running = NULL;
    for (int i = 1; i < count; i++) {
        const pda_tables *next = NULL;
        pda_status status = load(paths[i], &next);
        if (status == PDA_OK) status = pda_reload(&world, next, NULL);
        if (status != PDA_OK) puts(pda_status_message(status));
        pda_unload_tables(status == PDA_OK ? running : next);
        if (status == PDA_OK) running = next;
        hit_and_report(world, unit);
    }
    pda_world_destroy(world);
    pda_unload_tables(running);
    return 0;
}
