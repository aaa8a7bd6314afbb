/* A delta that is refused changes nothing. One that is accepted gives a world that runs, and that can be sent on. */
#include <stdio.h>
#include <stdlib.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "pda/debug.h"
#include "pda/delta.h"

#define FIXTURES PDAC_SOURCE_DIR "/tests/compat/delta-1/"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const pda_tables *tables;
static uint8_t base[1024];
static size_t base_size;

static void load(void) {
    static Arena arena;
    static Diagnostics diagnostics = {.arena = &arena};
    tables = bytecode_tables(lower(check_file(&diagnostics, FIXTURES "tables.xml", NULL)));
    FILE *file = fopen(FIXTURES "whole.delta", "rb");
    if (!file) abort();
    base_size = fread(base, 1, sizeof base, file);
    fclose(file);
}

static pda_world *new_replica(void) {
    pda_world_def def = PDA_WORLD_DEF(tables);
    def.max_entities = def.max_messages = def.max_events = 8;
    pda_world *world = NULL;
    if (pda_world_create(&def, &world) != PDA_OK || pda_apply_delta(world, base, base_size) != PDA_OK) abort();
    return world;
}

static void send_on(pda_world *world) {
    static char sent[1 << 16];
    pda_history *history = NULL;
    pda_world *next = new_replica();
    size_t size = 0;
    if (pda_history_create(world, NULL, &history) != PDA_OK ||
        pda_write_delta(history, PDA_FROM_NOTHING, pda_tick_count(world), NULL, sent, sizeof sent, &size) != PDA_OK ||
        pda_apply_delta(next, sent, size) != PDA_OK || pda_hash(next) != pda_hash(world))
        abort();
    pda_history_destroy(history);
    pda_world_destroy(next);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!tables) load();
    pda_world *world = new_replica();
    uint64_t hash = pda_hash(world);
    if (pda_apply_delta(world, bytes, size) == PDA_OK) {
        send_on(world);
        for (uint32_t tick = 0; tick < 30; tick++) {
            pda_entity first = pda_next_entity(world, PDA_NONE);
            if (tick % 4 == 3) pda_send(world, first, tick % 5, &first, 1, PDA_NONE);
            pda_tick(world);
        }
    } else if (pda_hash(world) != hash) {
        abort();
    }
    pda_world_destroy(world);
    return 0;
}
