/* The benchmarks' battle of bots, for a very long time, while the game keeps replacing heroes. Usage: soak TICKS.
 * It fails if a handle names two entities, if the tables meet a fault, or if memory grows. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "pda/snapshot.h"
#include "w3.h"

enum { HEROES = 20, SLOTS = 8 * HEROES, FIELD_METRES = 24, TICKS_BETWEEN_REPLACEMENTS = 50, REPORTS = 10 };
enum { SLACK_KIB = 256 };

typedef struct Soak {
    pda_world *world;
    pda_entity heroes[HEROES];
    pda_entity newest[SLOTS];
    bool alive[SLOTS];
    uint64_t spawns, actions, allocations;
} Soak;

static void require(const Soak *soak, bool holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "soak: after %" PRIu32 " ticks: %s\n", pda_tick_count(soak->world), complaint);
    exit(EXIT_FAILURE);
}

static void must(const Soak *soak, pda_status status) {
    require(soak, status == PDA_OK, pda_status_message(status));
}

static void *allocate(void *user, size_t size) {
    ((Soak *)user)->allocations++;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    (void)user, (void)size;
    free(memory);
}

static void replace_hero(Soak *soak, uint32_t turn) {
    static const pda_id kinds[] = {W3_CHARACTER_Cindermage, W3_CHARACTER_Rimebow,    W3_CHARACTER_Doomaxe,
                                   W3_CHARACTER_Voltwitch,  W3_CHARACTER_Gloamstep,  W3_CHARACTER_Bonepiper,
                                   W3_CHARACTER_Mirrorjack, W3_CHARACTER_Dawnwarden, W3_CHARACTER_Ironheron,
                                   W3_CHARACTER_Boltwright};
    const pda_assignment place[] = {{W3_ATTRIBUTE_team, PDA_NUMBER(1 + turn % 2)},
                                    {W3_ATTRIBUTE_x, PDA_NUMBER(turn * 7 % FIELD_METRES)},
                                    {W3_ATTRIBUTE_y, PDA_NUMBER(turn * 11 % FIELD_METRES)}};
    pda_entity *hero = &soak->heroes[turn % HEROES];
    if (*hero) must(soak, pda_despawn(soak->world, *hero));
    must(soak, w3_spawn(soak->world, kinds[turn / 3 % (sizeof kinds / sizeof *kinds)], place, 3, hero));
    must(soak, w3_push(soak->world, *hero, W3_STATE_Bot, NULL));
}

/* A slot's handles must only grow, so none can come twice. */
static void note_event(Soak *soak, const pda_event *event) {
    uint32_t slot = pda_slot(event->entity);
    require(soak, event->kind != PDA_EVENT_FAULT, pda_fault_name((pda_fault)event->id));
    soak->actions += event->kind <= PDA_EVENT_BEGIN;
    if (event->kind == PDA_EVENT_SPAWN) {
        require(soak, !soak->alive[slot] && event->entity > soak->newest[slot], "a handle is used again");
        require(soak, !pda_exists(soak->world, soak->newest[slot]), "an old handle names a new entity");
        soak->newest[slot] = event->entity;
        soak->alive[slot] = true;
        soak->spawns++;
    } else if (event->kind == PDA_EVENT_DESPAWN) {
        require(soak, soak->alive[slot] && event->entity == soak->newest[slot], "an unknown entity despawns");
        soak->alive[slot] = false;
    }
}

static void run_until(Soak *soak, uint32_t end) {
    uint64_t allocations = soak->allocations;
    for (uint32_t tick = pda_tick_count(soak->world); tick < end; tick++) {
        if (tick % TICKS_BETWEEN_REPLACEMENTS == 1) replace_hero(soak, tick / TICKS_BETWEEN_REPLACEMENTS);
        must(soak, pda_tick(soak->world));
        size_t count = 0;
        const pda_event *events = pda_events(soak->world, &count);
        for (size_t i = 0; i < count; i++) note_event(soak, &events[i]);
        require(soak, !pda_events_overflowed(soak->world), "events were lost");
    }
    require(soak, soak->allocations == allocations, "the world has allocated");
}

/* The size of a save shows whether frames or pending work pile up inside the world. Gives the peak resident KiB. */
static long report(Soak *soak) {
    struct rusage usage;
    size_t save_bytes = 0;
    uint32_t entities = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) entities += soak->alive[slot];
    pda_save(soak->world, NULL, 0, &save_bytes);
    getrusage(RUSAGE_SELF, &usage);
    printf("%10" PRIu32 " %10" PRIu64 " %10" PRIu64 " %10" PRIu32 " %10zu %10ld\n", pda_tick_count(soak->world),
           soak->spawns, soak->actions, entities, save_bytes, usage.ru_maxrss);
    fflush(stdout);
    return usage.ru_maxrss;
}

int main(int count, char **arguments) {
    static Soak soak;
    uint64_t ticks = count == 2 ? strtoull(arguments[1], NULL, 10) : 0;
    require(&soak, ticks >= REPORTS && ticks <= PDA_MAX_TICKS, "give a number of ticks");
    pda_world_def def = PDA_WORLD_DEF(&w3_tables);
    def.max_entities = SLOTS;
    def.allocator = (pda_allocator){allocate, release, &soak};
    must(&soak, pda_world_create(&def, &soak.world));
    for (uint32_t i = 0; i < HEROES; i++) replace_hero(&soak, i);

    printf("%10s %10s %10s %10s %10s %10s\n", "ticks", "spawns", "actions", "entities", "save bytes", "peak KiB");
    long first_peak = 0;
    for (uint32_t part = 1; part <= REPORTS; part++) {
        run_until(&soak, (uint32_t)(ticks * part / REPORTS));
        long peak = report(&soak);
        if (part == 1) first_peak = peak;
        require(&soak, peak <= first_peak + SLACK_KIB, "the process has grown");
    }
    pda_world_destroy(soak.world);
    return 0;
}
