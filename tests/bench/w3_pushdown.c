/* W3: the roster's heroes, driven by bots. Usage: prog HEROES TICKS. Prints "median-ns hash worst-ns mean-entities". */
#include "pda/debug.h"
#include "pushdown.h"
#include "w3.h"

enum { WARM_TICKS = 300, METRES_APART = 5, SLOTS_A_HERO = 4 };

static void muster(pda_world *world, uint32_t heroes) {
    static const pda_id kinds[] = {W3_CHARACTER_Cindermage, W3_CHARACTER_Rimebow,    W3_CHARACTER_Doomaxe,
                                   W3_CHARACTER_Voltwitch,  W3_CHARACTER_Gloamstep,  W3_CHARACTER_Bonepiper,
                                   W3_CHARACTER_Mirrorjack, W3_CHARACTER_Dawnwarden, W3_CHARACTER_Ironheron,
                                   W3_CHARACTER_Boltwright};
    uint32_t side = (uint32_t)PDA_WHOLE(pda_sqrt(PDA_NUMBER(heroes))) * METRES_APART;
    for (uint32_t i = 0; i < heroes; i++) {
        pda_assignment place[] = {{W3_ATTRIBUTE_team, PDA_NUMBER(1 + i % 2)}, {W3_ATTRIBUTE_x, 0}, {W3_ATTRIBUTE_y, 0}};
        place[1].value = PDA_NUMBER(rnd(side));
        place[2].value = PDA_NUMBER(rnd(side));
        pda_entity hero = PDA_NONE;
        must(w3_spawn(world, kinds[rnd(sizeof kinds / sizeof kinds[0])], place, 3, &hero));
        must(w3_push(world, hero, W3_STATE_Bot, NULL));
    }
}

static uint32_t population(const pda_world *world) {
    uint32_t count = 0;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) count++;
    return count;
}

static int compare_times(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    uint32_t heroes = number(argv[1]), ticks = number(argv[2]);
    if (!heroes || !ticks) return 2;
    pda_world_def def = PDA_WORLD_DEF(&w3_tables);
    def.max_entities = SLOTS_A_HERO * heroes;
    pda_world *world = bench_world(def);
    muster(world, heroes);
    for (uint32_t i = 0; i < WARM_TICKS; i++) bench_tick(world);
    double *times = alloc(ticks * sizeof *times), entities = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        double start = now_ns();
        bench_tick(world);
        times[i] = now_ns() - start;
        entities += population(world);
    }
    qsort(times, ticks, sizeof *times, compare_times);
    printf("%.0f %u %.0f %.0f\n", times[ticks / 2], (uint32_t)pda_hash(world), times[ticks - 1], entities / ticks);
    free(times);
    return 0;
}
