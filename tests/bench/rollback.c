/* What a history costs, and how large deltas are. Each ratio is of medians whose samples were taken in turns. */
#include "pda/delta.h"
#include "pda/engine/world.h"
#include "pushdown.h"
#include "w2.h"
#include "w3.h"

enum { SAMPLES = 401, WARM_TICKS = 300, RING = 8, CROWD = 100000, HEROES = 100, METRES = 50, SKILLS = 6 };

static int compare_times(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

static double median(double *samples) {
    qsort(samples, SAMPLES, sizeof *samples, compare_times);
    return samples[SAMPLES / 2];
}

static pda_history *new_history(pda_world *world) {
    pda_history *history = NULL;
    pda_history_def def = PDA_HISTORY_DEF(RING);
    must(pda_history_create(world, &def, &history));
    return history;
}

static double time_tick(pda_world *world, pda_history *history) {
    double start = now_ns();
    must(pda_tick(world));
    if (history) must(pda_history_record(history));
    return now_ns() - start;
}

static pda_world *new_crowd(pda_entity *units) {
    pda_world_def def = PDA_WORLD_DEF(&w2_tables);
    pda_world *world = NULL;
    def.max_entities = CROWD;
    def.max_events = 16;
    must(pda_world_create(&def, &world));
    for (uint32_t i = 0; i < CROWD; i++) must(w2_spawn(world, W2_CHARACTER_Unit, NULL, 0, &units[i]));
    return world;
}

/* The copy is of the entities' records alone, which is less than a world. */
static void measure_recording(void) {
    pda_entity *units = alloc(CROWD * sizeof *units);
    pda_world *plain = new_crowd(units), *kept = new_crowd(units);
    pda_history *history = new_history(kept);
    size_t stride = plain->layout.stride, bytes = CROWD * stride;
    char *volatile copy = alloc(bytes);
    double bare[SAMPLES] = {0}, extra[SAMPLES] = {0}, copying[SAMPLES];
    for (uint32_t tick = 0; tick < WARM_TICKS + 2 * SAMPLES; tick++) {
        for (uint32_t i = 0; i < CROWD / 100; i++) {
            pda_entity unit = units[rnd(CROWD)], target = units[rnd(CROWD)];
            pda_id skill = rnd(SKILLS);
            must(pda_send(plain, unit, skill, &target, 1, PDA_NONE));
            must(pda_send(kept, unit, skill, &target, 1, PDA_NONE));
        }
        /* Whichever goes second finds the code warm, so a sample is two ticks in opposite orders. */
        uint32_t sample = tick / 2 % SAMPLES;
        double without = tick % 2 ? 0 : time_tick(plain, NULL), with = time_tick(kept, history);
        if (tick % 2) without = time_tick(plain, NULL);
        bare[sample] = (tick % 2 ? bare[sample] : 0) + without / 2;
        extra[sample] = (tick % 2 ? extra[sample] : 0) + (with - without) / 2;
    }
    for (uint32_t i = 0; i < SAMPLES; i++) {
        double start = now_ns();
        memcpy(copy, plain->records + plain->layout.record_end - stride, bytes);
        copying[i] = now_ns() - start;
    }
    printf("W2, 100,000 with 1%% acting: recording adds %.0f us to a tick of %.0f; copying the records takes %.0f, or "
           "%.1f times that\n",
           median(extra) / 1000, median(bare) / 1000, median(copying) / 1000, median(copying) / median(extra));
    pda_history_destroy(history);
    pda_world_destroy(plain);
    pda_world_destroy(kept);
    free(units);
    free(copy);
}

static pda_world *new_battle(void) {
    static const pda_id kinds[] = {W3_CHARACTER_Cindermage, W3_CHARACTER_Rimebow,    W3_CHARACTER_Doomaxe,
                                   W3_CHARACTER_Voltwitch,  W3_CHARACTER_Gloamstep,  W3_CHARACTER_Bonepiper,
                                   W3_CHARACTER_Mirrorjack, W3_CHARACTER_Dawnwarden, W3_CHARACTER_Ironheron,
                                   W3_CHARACTER_Boltwright};
    pda_world_def def = PDA_WORLD_DEF(&w3_tables);
    pda_world *world = NULL;
    def.max_entities = 4 * HEROES;
    must(pda_world_create(&def, &world));
    rng_state = 1;
    for (uint32_t i = 0; i < HEROES; i++) {
        pda_assignment place[] = {{W3_ATTRIBUTE_team, PDA_NUMBER(1 + i % 2)}, {W3_ATTRIBUTE_x, 0}, {W3_ATTRIBUTE_y, 0}};
        place[1].value = PDA_NUMBER(rnd(METRES));
        place[2].value = PDA_NUMBER(rnd(METRES));
        pda_entity hero = PDA_NONE;
        must(w3_spawn(world, kinds[rnd(sizeof kinds / sizeof kinds[0])], place, 3, &hero));
        must(w3_push(world, hero, W3_STATE_Bot, NULL));
    }
    for (uint32_t i = 0; i < WARM_TICKS; i++) must(pda_tick(world));
    return world;
}

static void measure_rewinds(void) {
    pda_world *plain = new_battle(), *kept = new_battle();
    pda_history *history = new_history(kept);
    double bare[SAMPLES] = {0}, recorded[SAMPLES] = {0}, again[SAMPLES];
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        for (uint32_t i = 0; i < RING; i++) bare[sample] += time_tick(plain, NULL) / RING;
        for (uint32_t i = 0; i < RING; i++) recorded[sample] += time_tick(kept, history) / RING;
        double start = now_ns();
        must(pda_history_rewind(history, pda_tick_count(kept) - RING));
        for (uint32_t i = 0; i < RING; i++) time_tick(kept, history);
        again[sample] = now_ns() - start;
    }
    printf(
        "W3, 100 heroes: the ring adds %.0f%%; rewinding and re-running 8 ticks takes %.0f us, or %.1f plain ticks\n",
        100 * (median(recorded) / median(bare) - 1), median(again) / 1000, median(again) / median(bare));
    pda_history_destroy(history);
    pda_world_destroy(plain);
    pda_world_destroy(kept);
}

static void measure_deltas(void) {
    pda_world *world = new_battle();
    pda_history *history = new_history(world);
    static char delta[1 << 16];
    double bytes = 0, entities = 0;
    for (uint32_t i = 0; i < RING * SAMPLES; i++) {
        pda_delta_info info;
        size_t size = 0;
        time_tick(world, history);
        must(pda_write_delta(history, pda_tick_count(world) - 1, pda_tick_count(world), NULL, delta, sizeof delta,
                             &size));
        must(pda_describe_delta(delta, size, &info));
        bytes += (double)size;
        entities += info.entity_count;
    }
    printf("W3, 100 heroes: a tick's delta has %.1f bytes a changed entity, with its header and events\n",
           bytes / entities);
    pda_history_destroy(history);
    pda_world_destroy(world);
}

int main(void) {
    measure_recording();
    measure_rewinds();
    measure_deltas();
    return 0;
}
