/* Plays one battle on 1, 2, 3 and 8 workers, with the game's own calls among the bots', once with room for everything
 * and once with so few messages and pages that some are dropped. Usage: battle battle.pda */
#include <stdio.h>
#include <stdlib.h>

#include "pda/bytecode.h"
#include "pda/debug.h"
#include "pda/threads.h"

/* Heroes are spread thinly over enough blocks of slots to give every worker some. */
enum { SLOTS = 4096, SLOTS_A_HERO = 16, TICKS = 50, ROW = 16 };

typedef struct Outcome {
    uint64_t hash, events, faults;
} Outcome;

static void must(pda_status status) {
    if (status == PDA_OK) return;
    puts(pda_status_message(status));
    exit(EXIT_FAILURE);
}

static pda_id id_of(const pda_tables *tables, pda_kind kind, const char *name) {
    pda_id id = 0;
    must(pda_find(tables, kind, name, &id));
    return id;
}

static void muster(pda_world *world, const pda_tables *tables, pda_entity *heroes) {
    static const char *const kinds[] = {"Cindermage", "Rimebow",    "Doomaxe",   "Voltwitch",
                                        "Bonepiper",  "Dawnwarden", "Boltwright"};
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        uint32_t n = slot / SLOTS_A_HERO;
        pda_assignment place[] = {{id_of(tables, PDA_KIND_ATTRIBUTE, "team"), PDA_NUMBER(1 + n % 2)},
                                  {id_of(tables, PDA_KIND_ATTRIBUTE, "x"), PDA_NUMBER(n * 7 % ROW * 2)},
                                  {id_of(tables, PDA_KIND_ATTRIBUTE, "y"), PDA_NUMBER(n * 5 / ROW % ROW * 2)}};
        pda_entity entity = PDA_NONE;
        must(pda_spawn(world, id_of(tables, PDA_KIND_CHARACTER, kinds[n % 7]), place, 3, &entity));
        if (slot % SLOTS_A_HERO == 0) heroes[n] = entity;
        must(slot % SLOTS_A_HERO ? pda_despawn(world, entity)
                                 : pda_push(world, entity, id_of(tables, PDA_KIND_STATE, "Bot"), NULL));
    }
}

static void take_in(Outcome *outcome, pda_world *world) {
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    for (const pda_event *event = events; event < events + count; event++) {
        const uint64_t parts[] = {(uint64_t)event->entity, event->sequence, event->kind, event->id, event->instance};
        for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) outcome->hash = outcome->hash * 1000003 + parts[i];
        outcome->faults += event->kind == PDA_EVENT_FAULT;
    }
    outcome->events += count;
}

static Outcome play(const pda_tables *tables, uint32_t workers, bool cramped) {
    pda_threads *threads = NULL;
    pda_world *world = NULL;
    pda_entity heroes[SLOTS / SLOTS_A_HERO];
    pda_world_def def = PDA_WORLD_DEF(tables);
    Outcome outcome = {0};
    must(pda_threads_create(workers, &threads));
    def.tasks = pda_threads_tasks(threads);
    def.max_entities = SLOTS;
    def.max_messages = cramped ? 24 : 0;
    def.pool_percent = cramped ? 4 : 0;
    must(pda_world_create(&def, &world));
    muster(world, tables, heroes);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < SLOTS / SLOTS_A_HERO; i++)
            must(pda_send(world, heroes[(i * 37 + tick) % (SLOTS / SLOTS_A_HERO)],
                          id_of(tables, PDA_KIND_INPUT, "move"), &(pda_value){PDA_NUMBER(i)}, 1, PDA_NONE));
        must(pda_tick(world));
        take_in(&outcome, world);
    }
    outcome.hash += pda_hash(world);
    pda_world_destroy(world);
    pda_threads_destroy(threads);
    return outcome;
}

int main(int count, char **arguments) {
    static const uint32_t workers[] = {2, 3, 8};
    static char bytes[1 << 22];
    const pda_tables *tables = NULL;
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file) return 2;
    must(pda_load_tables(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &tables));
    fclose(file);
    int failed = 0;
    for (int cramped = 0; cramped < 2; cramped++) {
        Outcome alone = play(tables, 1, cramped);
        for (size_t i = 0; i < sizeof workers / sizeof workers[0]; i++) {
            Outcome shared = play(tables, workers[i], cramped);
            bool same = shared.hash == alone.hash && shared.events == alone.events && (shared.faults > 0) == cramped;
            if (!same) printf("%u workers differ from one%s\n", workers[i], cramped ? ", when cramped" : "");
            failed += !same;
        }
    }
    pda_unload_tables(tables);
    printf("%d passed, %d failed\n", 6 - failed, failed);
    return failed != 0;
}
