/* Where a world's counters end. No test can wait for that, so they are wound forward from the inside. */
#include "harness.h"
#include "pda/debug.h"
#include "pda/engine/world.h"
#include "pda/snapshot.h"

static const char TABLES[] = "<tables version='1'><input name='wait'><param name='time' type='time'/></input>"
                             "<input name='ring'/><character name='Clock'><attribute name='rings'/>"
                             "<on input='wait'><send input='ring' delay='input.time'/>"
                             "<push state='Waiting' for='input.time'/></on>"
                             "<on input='ring'><add var='rings' value='1'/></on>"
                             "<state name='Waiting' stacking='independent'/></character></tables>";

static pda_world *world_of_two_slots(Test *test) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.max_entities = 2;
    return test_world_from(test, &def);
}

static pda_world *saved_and_restored(Test *test, pda_world *world) {
    char bytes[1024];
    size_t size = 0;
    pda_world *copy = world_of_two_slots(test);
    CHECK_OK(pda_save(world, bytes, sizeof bytes, &size));
    CHECK_OK(pda_restore(copy, bytes, size, &(pda_restore_def){.strict = true}));
    CHECK(pda_hash(copy) == pda_hash(world));
    return copy;
}

TEST(time_ends_and_the_longest_waits_do_not_wrap) {
    pda_world *world = world_of_two_slots(test);
    pda_entity clock = PDA_NONE;
    world->clock = PDA_MAX_TICKS - 300;
    world = saved_and_restored(test, world);
    CHECK_OK(pda_spawn(world, 0, NULL, 0, &clock));
    const pda_time waits[] = {PDA_TICKS(299), PDA_TICKS(300), PDA_TICKS(PDA_MAX_TICKS), PDA_MAX};
    for (size_t i = 0; i < COUNT_OF(waits); i++)
        CHECK_OK(pda_send(world, clock, test_id(world, PDA_KIND_INPUT, "wait"), &waits[i], 1, PDA_NONE));
    for (int tick = 0; tick < 300; tick++) CHECK_OK(pda_tick(world));

    uint64_t hash = pda_hash(world);
    CHECK_INT(pda_tick(world), PDA_END_OF_TIME);
    CHECK(pda_tick_count(world) == PDA_MAX_TICKS && pda_hash(world) == hash);
    CHECK_INT(pda_tick(saved_and_restored(test, world)), PDA_END_OF_TIME);
    pda_value rings = 0;
    CHECK_OK(pda_get(world, clock, 0, &rings));
    CHECK_INT(rings, PDA_NUMBER(1));

    /* An entity lives on in a younger world, where the wait that had one tick left ends. */
    char bytes[1024];
    size_t size = 0;
    pda_world *young = world_of_two_slots(test);
    CHECK_OK(pda_export(world, clock, bytes, sizeof bytes, &size));
    CHECK_OK(pda_import(young, bytes, size, NULL, &clock));
    for (int tick = 0; tick < 300; tick++) CHECK_OK(pda_tick(young));
    CHECK_OK(pda_get(young, clock, 0, &rings));
    CHECK_INT(rings, PDA_NUMBER(2));
}

static pda_entity live_and_die(pda_world *world) {
    pda_entity entity = PDA_NONE;
    CHECK_OK(pda_spawn(world, 0, NULL, 0, &entity));
    CHECK_OK(pda_despawn(world, entity));
    CHECK_OK(pda_tick(world));
    CHECK(entity > 0 && !pda_exists(world, entity));
    return entity;
}

TEST(a_slot_retires_after_its_last_handle) {
    const uint32_t lives = (1U << 30) - 1;
    pda_world *world = world_of_two_slots(test);
    live_and_die(world);
    world->generations[0] = 2 * (lives - 2);
    pda_entity last_but_one = live_and_die(world), last = live_and_die(world), next = PDA_NONE;
    CHECK(pda_slot(last_but_one) == 0 && pda_slot(last) == 0 && last != last_but_one);

    pda_world *const worlds[] = {world, saved_and_restored(test, world)};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        CHECK_OK(pda_spawn(worlds[i], 0, NULL, 0, &next));
        CHECK_INT(pda_slot(next), 1);
        CHECK_INT(pda_spawn(worlds[i], 0, NULL, 0, &next), PDA_WORLD_FULL);
    }
}
