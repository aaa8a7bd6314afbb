/* Deltas: refusals, filters, and the frozen ones. */
#include "pda/delta.h"

#include <stdio.h>

#include "harness.h"
#include "ledger.h"
#include "pda/debug.h"

typedef struct Delta {
    uint8_t bytes[4096];
    size_t size;
} Delta;

typedef struct Pair {
    pda_world *world, *replica;
    pda_history *history;
    pda_entity fighters[2];
    Ledger ledger;
} Pair;

static void run_to(Pair *pair, uint32_t tick_count) {
    while (pda_tick_count(pair->world) < tick_count)
        REQUIRE(pda_tick(pair->world) == PDA_OK && pda_history_record(pair->history) == PDA_OK);
}

/* The second fighter casts from tick 1 to 13, and its bolt lands on the first on tick 21. */
static Pair *new_pair(Test *test) {
    Pair *pair = NEW_ARRAY(test->arena, Pair, 1);
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, test_read(test, "tests/net/skirmish.xml")));
    pda_history_def history = PDA_HISTORY_DEF(32);
    pair->replica = test_world_from(test, &def);
    def.seed = 5;
    pair->world = test_world_from(test, &def);
    pair->ledger.tables = def.tables;
    REQUIRE(pda_history_create(pair->world, &history, &pair->history) == PDA_OK);
    for (size_t i = 0; i < 2; i++)
        pda_spawn(pair->world, test_id(pair->world, PDA_KIND_CHARACTER, "Fighter"), NULL, 0, &pair->fighters[i]);
    run_to(pair, 1);
    pda_send(pair->world, pair->fighters[1], test_id(pair->world, PDA_KIND_INPUT, "attack"), pair->fighters, 1,
             PDA_NONE);
    run_to(pair, 25);
    return pair;
}

static Delta delta_of(const Pair *pair, uint32_t from, uint32_t to, const pda_filter *filter) {
    Delta delta;
    CHECK_OK(pda_write_delta(pair->history, from, to, filter, delta.bytes, sizeof delta.bytes, &delta.size));
    return delta;
}

static pda_status apply(Pair *pair, uint32_t from, uint32_t to, const pda_filter *filter) {
    Delta delta = delta_of(pair, from, to, filter);
    pda_status status = pda_apply_delta(pair->replica, delta.bytes, delta.size);
    if (status != PDA_OK) return status;
    size_t count = 0;
    const pda_event *events = pda_events(pair->replica, &count);
    for (size_t i = 0; i < count; i++) ledger_hear(&pair->ledger, PDA_NEW, &events[i]);
    uint64_t seen = 0, held = 0;
    CHECK_OK(pda_hash_seen(pair->world, to, filter, &seen));
    CHECK_OK(pda_hash_seen(pair->replica, to, NULL, &held));
    CHECK_INT(held, seen);
    CHECK_INT(pair->ledger.broken, 0);
    return status;
}

TEST(a_replica_gets_the_state_and_the_events_of_the_ticks_between) {
    Pair *pair = new_pair(test);
    size_t count = 0;
    CHECK_OK(apply(pair, PDA_FROM_NOTHING, 15, NULL));
    CHECK(pair->ledger.living.count == 3 && pair->ledger.playing.count == 1);
    CHECK_OK(apply(pair, 15, 25, NULL));
    CHECK_INT(pda_hash(pair->replica), pda_hash(pair->world));
    const pda_event *events = pda_events(pair->replica, &count);
    REQUIRE(count == 5);
    CHECK(events[2].tick == 21 && events[2].entity == pair->fighters[0] && events[2].arguments[0] == PDA_NUMBER(5));
    CHECK_INT(events[2].id, test_id(pair->world, PDA_KIND_ACTION, "hurt"));

    pda_delta_info info;
    Delta delta = delta_of(pair, 15, 25, &(pda_filter){.is_client = true});
    CHECK_OK(pda_describe_delta(delta.bytes, delta.size, &info));
    CHECK(info.from == 15 && info.to == 25 && info.entity_count == 2 && info.event_count == 4);
    pda_history_destroy(pair->history);
}

TEST(a_refused_delta_changes_nothing) {
    Pair *pair = new_pair(test);
    CHECK_OK(apply(pair, PDA_FROM_NOTHING, 5, NULL));
    uint64_t hash = pda_hash(pair->replica);
    CHECK_INT(apply(pair, 6, 9, NULL), PDA_WRONG_BASE);
    CHECK_INT(apply(pair, 4, 9, NULL), PDA_WRONG_BASE);
    Delta delta = delta_of(pair, 5, 15, NULL);
    for (size_t i = 0; i < delta.size; i++) {
        CHECK_INT(pda_apply_delta(pair->replica, delta.bytes, i), PDA_DAMAGED);
        delta.bytes[i] ^= 4;
        CHECK_INT(pda_apply_delta(pair->replica, delta.bytes, delta.size), i == 4 ? PDA_TOO_NEW : PDA_DAMAGED);
        delta.bytes[i] ^= 4;
    }
    CHECK_INT(pda_hash(pair->replica), hash);
    CHECK_OK(pda_set(pair->replica, pair->fighters[0], test_id(pair->world, PDA_KIND_ATTRIBUTE, "y"), 1));
    CHECK_INT(apply(pair, 5, 6, NULL), PDA_WRONG_BASE);

    pda_world_def small = PDA_WORLD_DEF(pda_world_tables(pair->world));
    small.max_entities = 2;
    delta = delta_of(pair, PDA_FROM_NOTHING, 15, NULL);
    CHECK_INT(pda_apply_delta(test_world_from(test, &small), delta.bytes, delta.size), PDA_TOO_LARGE);
    CHECK_INT(pda_apply_delta(test_world(test, "<tables version=\"1\"><character name=\"A\"/></tables>"), delta.bytes,
                              delta.size),
              PDA_OTHER_TABLES);
    size_t size = 0;
    CHECK_INT(pda_write_delta(pair->history, PDA_FROM_NOTHING, 15, NULL, NULL, 0, &size), PDA_NO_ROOM);
    CHECK_INT(size, delta.size);
    CHECK_INT(pda_write_delta(pair->history, 5, 26, NULL, NULL, 0, &size), PDA_TICK_NOT_KEPT);
    CHECK_INT(pda_write_delta(pair->history, 5, 4, NULL, NULL, 0, &size), PDA_BAD_ARGUMENT);
    pda_history_destroy(pair->history);
}

TEST(a_replica_with_a_history_takes_a_delta_from_an_older_base) {
    Pair *pair = new_pair(test);
    pda_history *history = NULL;
    CHECK_OK(apply(pair, PDA_FROM_NOTHING, 1, NULL));
    CHECK_OK(pda_history_create(pair->replica, NULL, &history));
    CHECK_OK(apply(pair, 1, 15, NULL));
    CHECK_OK(pda_history_record(history));
    CHECK_INT(apply(pair, 1, 12, NULL), PDA_WRONG_BASE);
    CHECK_OK(apply(pair, 1, 25, NULL));
    CHECK_INT(pda_hash(pair->replica), pda_hash(pair->world));
    CHECK_INT(pair->ledger.told[PDA_NEW], 11);
    pda_history_destroy(history);
    pda_history_destroy(pair->history);
}

static bool sees_the_caster_for_a_while(void *user, pda_entity entity, uint32_t tick_count) {
    (void)user;
    return pda_slot(entity) == 0 || (pda_slot(entity) == 1 && tick_count >= 5 && tick_count < 8);
}

TEST(an_entity_brings_its_running_actions_into_view_and_takes_them_out) {
    Pair *pair = new_pair(test);
    const pda_filter filter = {.sees = sees_the_caster_for_a_while};
    CHECK_OK(apply(pair, PDA_FROM_NOTHING, 1, &filter));
    for (uint32_t to = 2; to <= 25; to++) {
        bool in_view = to >= 5 && to < 8;
        CHECK_OK(apply(pair, to - 1, to, &filter));
        CHECK_INT(pda_exists(pair->replica, pair->fighters[1]), in_view);
        CHECK(pair->ledger.playing.count == in_view && pair->ledger.living.count == 1U + in_view);
    }
    pda_history_destroy(pair->history);
}

static pda_status apply_file(pda_world *world, const char *path) {
    Delta delta;
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    delta.size = fread(delta.bytes, 1, sizeof delta.bytes, file);
    fclose(file);
    return pda_apply_delta(world, delta.bytes, delta.size);
}

/* In them, each of two fighters is slowed, which costs 2, and has a bolt of 5 on its way to the other. */
TEST(deltas_of_the_first_version_still_apply) {
    pda_world *world = test_world(test, test_read(test, "tests/compat/delta-1/tables.xml"));
    CHECK_OK(apply_file(world, "tests/compat/delta-1/whole.delta"));
    CHECK_OK(apply_file(world, "tests/compat/delta-1/step.delta"));
    CHECK_INT(pda_tick_count(world), 17);
    for (int tick = 0; tick < 60; tick++) pda_tick(world);
    uint32_t count = 0;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity)); count++) {
        pda_value hp = 0;
        CHECK_OK(pda_get(world, entity, test_id(world, PDA_KIND_ATTRIBUTE, "hp"), &hp));
        CHECK_INT(hp, PDA_NUMBER(93));
    }
    CHECK_INT(count, 2);
}
