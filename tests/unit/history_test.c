/* The ring, rewinds, past values and verdicts. */
#include "pda/history.h"

#include "harness.h"
#include "ledger.h"
#include "pda/debug.h"
#include "pda/snapshot.h"
#include "pda/threads.h"
#include "wire.h"

enum { MOST_FIGHTERS = 1200 };

typedef struct Ring {
    pda_world *world;
    pda_history *history;
    pda_entity fighters[MOST_FIGHTERS];
    uint32_t count;
    Ledger ledger;
} Ring;

static pda_world_def skirmish_def(Test *test) {
    return PDA_WORLD_DEF(test_tables(test, test_read(test, "tests/net/skirmish.xml")));
}

static Ring *new_ring(Test *test, pda_world_def world, pda_history_def history, uint32_t count) {
    Ring *ring = NEW_ARRAY(test->arena, Ring, 1);
    ring->world = test_world_from(test, &world);
    ring->ledger.tables = world.tables;
    ring->count = count;
    REQUIRE(pda_history_create(ring->world, &history, &ring->history) == PDA_OK);
    for (uint32_t i = 0; i < count; i++)
        pda_spawn(ring->world, test_id(ring->world, PDA_KIND_CHARACTER, "Fighter"), NULL, 0, &ring->fighters[i]);
    return ring;
}

static void run_to(Ring *ring, uint32_t tick_count) {
    while (pda_tick_count(ring->world) < tick_count)
        REQUIRE(pda_tick(ring->world) == PDA_OK && pda_history_record(ring->history) == PDA_OK);
}

static void order(Ring *ring, uint32_t who, const char *input, uint32_t whom) {
    CHECK_OK(pda_send(ring->world, ring->fighters[who], test_id(ring->world, PDA_KIND_INPUT, input),
                      &ring->fighters[whom], 1, PDA_NONE));
}

/* The same orders for the same seed. */
static void brawl(Ring *ring, uint64_t seed) {
    static const char *const inputs[] = {"attack", "skill1", "skill2"};
    seed <<= 20;
    for (uint32_t i = 0; i <= ring->count / 10; i++) {
        uint32_t who = roll(&seed, ring->count), whom = roll(&seed, ring->count);
        order(ring, who, inputs[roll(&seed, 3)], whom);
    }
    run_to(ring, pda_tick_count(ring->world) + 1);
}

static void tell(Ring *ring) {
    CHECK_OK(pda_history_tell(ring->history, ledger_hear, &ring->ledger));
    CHECK_INT(ring->ledger.broken, 0);
}

static void compare_with_a_straight_run(Test *test, pda_world_def def, uint32_t count, uint32_t ticks) {
    pda_world_def alone = def;
    alone.tasks = (pda_tasks){0};
    Ring *ring = new_ring(test, def, PDA_HISTORY_DEF(8), count),
         *straight = new_ring(test, alone, PDA_HISTORY_DEF(1), count);
    ring->ledger.until_tick = straight->ledger.until_tick = UINT32_MAX;
    run_to(ring, 1);
    run_to(straight, 1);
    for (uint32_t tick = 1; tick < ticks; tick++) {
        for (uint32_t i = 0; i < 1 + tick % 8; i++) brawl(ring, 1000 + tick + i);
        if (count < 100) tell(ring);
        CHECK_OK(pda_history_rewind(ring->history, tick));
        brawl(ring, tick);
        brawl(straight, tick);
        REQUIRE(pda_hash(ring->world) == pda_hash(straight->world));
        if (count < 100) tell(straight);
    }
    if (count < 100) {
        CHECK_OK(pda_history_confirm(ring->history, ticks));
        CHECK_OK(pda_history_confirm(straight->history, ticks));
        tell(ring);
        tell(straight);
        CHECK(ring->ledger.sum && ring->ledger.sum == straight->ledger.sum && ring->ledger.told[PDA_RETRACTED]);
        CHECK_INT(ring->ledger.playing.count, straight->ledger.playing.count);
    }
    pda_history_destroy(ring->history);
    pda_history_destroy(straight->history);
}

TEST(wrong_futures_leave_no_trace) {
    compare_with_a_straight_run(test, skirmish_def(test), 12, 400);
}

TEST(wrong_futures_leave_no_trace_when_pages_run_short) {
    pda_world_def def = skirmish_def(test);
    def.max_entities = 20;
    def.pool_percent = 20;
    compare_with_a_straight_run(test, def, 12, 400);
}

TEST(wrong_futures_leave_no_trace_on_three_threads) {
    pda_threads *threads = NULL;
    pda_world_def def = skirmish_def(test);
    REQUIRE(pda_threads_create(3, &threads) == PDA_OK);
    def.max_entities = 2 * MOST_FIGHTERS;
    def.tasks = pda_threads_tasks(threads);
    compare_with_a_straight_run(test, def, MOST_FIGHTERS, 30);
    pda_threads_destroy(threads);
}

TEST(a_corrected_input_stops_one_effect_and_leaves_the_other_playing) {
    Ring *ring = new_ring(test, skirmish_def(test), PDA_HISTORY_DEF(8), 2);
    const uint32_t *told = ring->ledger.told;
    run_to(ring, 1);
    order(ring, 0, "attack", 1);
    order(ring, 1, "attack", 0);
    run_to(ring, 4);
    tell(ring);
    CHECK(told[PDA_NEW] == 4 && ring->ledger.playing.count == 2 && !told[PDA_CONFIRMED]);
    CHECK_OK(pda_history_rewind(ring->history, 1));
    order(ring, 1, "attack", 0);
    run_to(ring, 4);
    CHECK_OK(pda_history_confirm(ring->history, 2));
    tell(ring);
    CHECK(told[PDA_NEW] == 4 && told[PDA_RETRACTED] == 1 && told[PDA_CONFIRMED] == 3 &&
          ring->ledger.playing.count == 1);
    CHECK_INT(pda_history_rewind(ring->history, 1), PDA_TICK_NOT_KEPT);
    pda_history_destroy(ring->history);
}

TEST(past_values_have_the_modifiers_of_their_time) {
    Ring *ring = new_ring(test, skirmish_def(test), PDA_HISTORY_DEF(8), 2);
    pda_id speed = test_id(ring->world, PDA_KIND_ATTRIBUTE, "speed");
    pda_value value = 0;
    /* Six frames, so that some lie in a page. */
    for (uint32_t tick = 1; tick <= 6; tick++) run_to(ring, tick), order(ring, 0, "skill2", 1);
    CHECK_OK(pda_set(ring->world, ring->fighters[1], speed, PDA_NUMBER(64)));
    run_to(ring, 7);
    CHECK_OK(pda_despawn(ring->world, ring->fighters[1]));
    run_to(ring, 8);
    uint64_t hash = pda_hash(ring->world);
    const pda_value expected[] = {2500, 1250, 625, 0, 0, 0, PDA_ONE};
    for (uint32_t moment = 1; moment <= 7; moment++) {
        CHECK_OK(pda_history_get(ring->history, moment, ring->fighters[1], speed, &value));
        if (expected[moment - 1]) CHECK_INT(value, expected[moment - 1]);
    }
    CHECK_OK(pda_history_get_base(ring->history, 6, ring->fighters[1], speed, &value));
    CHECK_INT(value, 2500);
    CHECK_INT(pda_history_get(ring->history, 0, ring->fighters[1], speed, &value), PDA_STALE_ENTITY);
    CHECK_INT(pda_history_get(ring->history, 8, ring->fighters[1], speed, &value), PDA_STALE_ENTITY);
    CHECK_INT(pda_history_get(ring->history, 9, ring->fighters[0], speed, &value), PDA_TICK_NOT_KEPT);
    CHECK_INT(pda_history_get(ring->history, 8, ring->fighters[0], 99, &value), PDA_BAD_ID);
    CHECK_INT(pda_hash(ring->world), hash);
    pda_history_destroy(ring->history);
}

TEST(the_ring_reaches_as_far_as_it_was_asked_to) {
    Ring *ring = new_ring(test, skirmish_def(test), PDA_HISTORY_DEF(3), 1);
    pda_history *second = NULL;
    run_to(ring, 10);
    CHECK_INT(pda_history_oldest(ring->history), 7);
    CHECK_INT(pda_history_rewind(ring->history, 6), PDA_TICK_NOT_KEPT);
    CHECK_INT(pda_history_rewind(ring->history, 11), PDA_TICK_NOT_KEPT);
    order(ring, 0, "attack", 0);
    CHECK_OK(pda_history_rewind(ring->history, 7));
    run_to(ring, 8);
    CHECK(!pda_in_state(ring->world, ring->fighters[0], test_id(ring->world, PDA_KIND_STATE, "Casting")));
    CHECK_INT(pda_history_create(ring->world, NULL, &second), PDA_STILL_FOLLOWED);
    pda_history_destroy(ring->history);
    order(ring, 0, "attack", 0);
    CHECK_INT(pda_history_create(ring->world, NULL, &second), PDA_CALLS_WAITING);
}

TEST(short_of_room_it_forgets_the_oldest_and_keeps_the_rest_true) {
    for (uint32_t i = 0; i < 2; i++) {
        pda_history_def def = {sizeof def, 16, i ? 256 : 0, i ? 0 : 1};
        Ring *ring = new_ring(test, skirmish_def(test), def, 600);
        uint64_t hashes[41];
        for (uint32_t tick = 0; tick < 40; tick++) brawl(ring, tick), hashes[tick + 1] = pda_hash(ring->world);
        uint32_t oldest = pda_history_oldest(ring->history);
        REQUIRE(oldest > 24 && oldest < 40);
        CHECK_INT(pda_history_rewind(ring->history, oldest - 1), PDA_TICK_NOT_KEPT);
        CHECK_OK(pda_history_rewind(ring->history, oldest));
        CHECK_INT(pda_hash(ring->world), hashes[oldest]);
        CHECK_INT(pda_history_tell(ring->history, ledger_hear, &ring->ledger), i ? PDA_NO_ROOM : PDA_OK);
        pda_history_destroy(ring->history);
    }
}

TEST(restoring_an_earlier_save_starts_the_history_anew) {
    Ring *ring = new_ring(test, skirmish_def(test), PDA_HISTORY_DEF(8), 4);
    char save[8192];
    size_t size = 0;
    for (uint32_t tick = 0; tick < 5; tick++) brawl(ring, tick);
    uint64_t hash = pda_hash(ring->world);
    CHECK_OK(pda_save(ring->world, save, sizeof save, &size));
    for (uint32_t tick = 5; tick < 9; tick++) brawl(ring, tick);
    CHECK_OK(pda_restore(ring->world, save, size, NULL));
    CHECK_OK(pda_history_record(ring->history));
    CHECK_INT(pda_history_oldest(ring->history), 5);
    brawl(ring, 77);
    CHECK_OK(pda_history_rewind(ring->history, 5));
    CHECK_INT(pda_hash(ring->world), hash);
    pda_history_destroy(ring->history);
}
