/* W2 on the tables of w2.xml, through the public API, tick for tick. */
#include "pushdown.h"
#include "w2.h"

static void prepare(const void *inputs, size_t total);
#define W2_PREPARE prepare
#include "w2_harness.h"

enum { RECOVERY = 6, PULSE = 5 };

static pda_world *world;
static pda_entity *entities;
static const Input *first_input;
static Orders orders;

_Static_assert((int)W2_INPUT_strike == (int)STRIKE && (int)W2_INPUT_execute == (int)EXECUTE,
               "a skill is its input's id");

static void w2_init(uint32_t n) {
    pda_world_def def = PDA_WORLD_DEF(&w2_tables);
    def.max_entities = n;
    def.max_messages = n / 10 + 100;
    def.inbox_bytes = 16 * (n / 10);
    def.max_events = 16;
    def.pool_percent = 6;
    world = bench_world(def);
    entities = alloc(n * sizeof *entities);
    for (uint32_t i = 0; i < n; i++) {
        pda_assignment hp = {W2_ATTRIBUTE_hp, PDA_NUMBER(20 + i % 81)};
        must(w2_spawn(world, W2_CHARACTER_Unit, &hp, 1, &entities[i]));
    }
}

static void prepare(const void *inputs, size_t total) {
    const Input *in = first_input = inputs;
    orders = new_orders(total);
    for (size_t i = 0; i < total; i++) set_order(orders, i, entities[in[i].ent], in[i].skill, entities[in[i].target]);
}

static void w2_tick(const Input *in, uint32_t k) {
    send_orders(world, orders, (size_t)(in - first_input), k);
    bench_tick(world);
}

/* In ticks; 0 if no frame is in that state. */
static uint32_t remaining(pda_entity entity, pda_id state) {
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(world, entity, i, &frame) == PDA_OK; i++)
        if (frame.state == w2_id(world, PDA_KIND_STATE, state)) return (uint32_t)PDA_WHOLE(frame.time_left);
    return 0;
}

static View w2_get(uint32_t i) {
    pda_entity entity = entities[i];
    uint32_t skill = remaining(entity, W2_STATE_Unit_Skill), poison = remaining(entity, W2_STATE_Unit_Poisoned);
    uint32_t dead = remaining(entity, W2_STATE_Unit_Dead), stunned = remaining(entity, W2_STATE_Unit_Stunned);
    bool winding = w2_in_state(world, entity, W2_STATE_Unit_Skill_Windup);
    View view = {.hp = (uint32_t)PDA_WHOLE(w2_get_hp(world, entity)),
                 .score = (uint32_t)PDA_WHOLE(w2_get_score(world, entity)),
                 .windup = (uint32_t)PDA_WHOLE(w2_get_windup(world, entity)),
                 .pulses = (poison + PULSE - 1) / PULSE,
                 .slow = remaining(entity, W2_STATE_Unit_Slowed),
                 .mark = remaining(entity, W2_STATE_Unit_Marked),
                 .saved = winding ? WINDUP
                          : skill ? RECOVER
                                  : IDLE,
                 .saved_left = winding ? skill - RECOVERY : skill};
    view.dot = poison ? poison - PULSE * (view.pulses - 1) : 0;
    view.state = dead ? DEAD : stunned ? STUNNED : view.saved;
    view.main = dead ? dead : stunned ? stunned : view.saved_left;
    return view;
}
