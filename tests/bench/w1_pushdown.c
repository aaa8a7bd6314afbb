/* W1 on the tables of w1.xml, through the public API, in ticks of N events. */
#include "pushdown.h"
#include "w1.h"

static void prepare(const void *events, uint32_t m);
#define W1_PREPARE prepare
#include "w1_harness.h"

static pda_world *world;
static pda_entity *entities;
static uint32_t count;
static Orders orders;

_Static_assert((int)W1_INPUT_move == (int)MOVE && (int)W1_INPUT_respawn == (int)RESPAWN, "a symbol is its input's id");

static void w1_init(uint32_t n) {
    pda_world_def def = PDA_WORLD_DEF(&w1_tables);
    def.max_entities = count = n;
    def.inbox_bytes = 16 * n;
    def.max_events = 16;
    def.pool_percent = 1;
    world = bench_world(def);
    entities = alloc(n * sizeof *entities);
    for (uint32_t i = 0; i < n; i++) {
        pda_assignment hp = {W1_ATTRIBUTE_hp, PDA_NUMBER(w1_initial(i).hp)};
        must(w1_spawn(world, W1_CHARACTER_Fighter, &hp, 1, &entities[i]));
    }
}

static void prepare(const void *events, uint32_t m) {
    const Event *ev = events;
    if (!orders.entities) orders = new_orders(m);
    for (uint32_t i = 0; i < m; i++) set_order(orders, i, entities[ev[i].ent], ev[i].sym, PDA_NUMBER(ev[i].arg));
}

static void w1_run(const Event *ev, uint32_t m) {
    (void)ev;
    for (uint32_t first = 0; first < m; first += count) {
        send_orders(world, orders, first, (size_t)pda_min(count, m - first));
        bench_tick(world);
    }
}

static uint8_t state_of(pda_entity entity, uint32_t index) {
    static const char *const names[] = {"Idle", "Walk",  "Run",   "Crouch",  "Jump",    "Atk1",
                                        "Atk2", "Block", "Dodge", "Hitstun", "Stunned", "Dead"};
    pda_frame_info frame;
    pda_info info;
    must(pda_get_frame(world, entity, index, &frame));
    must(pda_describe(pda_world_tables(world), PDA_KIND_STATE, frame.leaf, &info));
    uint8_t state = 0;
    while (state < DEAD && strcmp(strrchr(info.name, '.') + 1, names[state]) != 0) state++;
    return state;
}

static Ent w1_get(uint32_t i) {
    pda_entity entity = entities[i];
    pda_entity_info info;
    must(pda_get_entity(world, entity, &info));
    Ent e = {.hp = (int32_t)PDA_WHOLE(w1_get_hp(world, entity)),
             .st = (int32_t)PDA_WHOLE(w1_get_st(world, entity)),
             .combo = (int32_t)PDA_WHOLE(w1_get_combo(world, entity)),
             .x = (int32_t)PDA_WHOLE(w1_get_x(world, entity)),
             .score = (int32_t)PDA_WHOLE(w1_get_score(world, entity)),
             .sp = (int32_t)info.depth - 1,
             .state = state_of(entity, info.depth - 1)};
    for (int32_t k = 0; k < e.sp; k++) e.stack[k] = state_of(entity, (uint32_t)k);
    return e;
}
