/* Each allocation of each part of the runtime is refused in its turn. The call that wanted it must say so and change
 * nothing, must work when it is made again, and in the end all memory must be back. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bytecode/bytecode.h"
#include "harness.h"
#include "pda/bytecode.h"
#include "pda/debug.h"
#include "pda/delta.h"
#include "pda/replay.h"
#include "pda/snapshot.h"
#include "skirmish.h"

enum { SAVE_ROOM = 4096, RECORDED_TICKS = 12 };

typedef struct Trial {
    Test *test;
    const pda_tables *tables;
    pda_allocator allocator;
    uint32_t asked, refused_one; /* counting from 1 */
    uint32_t reports;
    size_t held;
} Trial;

/* Gives a digest of what came of it. */
typedef uint64_t Story(Trial *trial);

static void *allocate(void *user, size_t size) {
    Trial *trial = user;
    if (++trial->asked == trial->refused_one) return NULL;
    trial->held += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    ((Trial *)user)->held -= size;
    free(memory);
}

static void refuse_each_in_turn(Test *test, const char *tables_path, Story *story) {
    Trial trial;
    const Trial fresh = {test, test_tables(test, test_read(test, tables_path)), {allocate, release, &trial}, 0, 0, 0,
                         0};
    trial = fresh;
    uint64_t outcome = story(&trial);
    uint32_t allocations = trial.asked;
    CHECK(allocations && !trial.reports && !trial.held);
    for (uint32_t refused = 1; refused <= allocations; refused++) {
        trial = fresh;
        trial.refused_one = refused;
        CHECK_THAT(story(&trial) == outcome, "without allocation %u, the outcome differs", refused);
        CHECK_THAT(trial.reports == 1, "allocation %u was reported %u times", refused, trial.reports);
        CHECK_THAT(!trial.held, "without allocation %u, %zu bytes are lost", refused, trial.held);
    }
}

static bool must_try_again(Trial *trial, pda_status status, pda_world *world, uint64_t hash_before) {
    if (status == PDA_OK) return false;
    REQUIRE(status == PDA_NO_MEMORY && !trial->reports++);
    CHECK(!world || pda_hash(world) == hash_before);
    return true;
}

/* Makes a call, and makes it again if it lacked memory. `world` is what it works on, or NULL. */
#define INSIST(world, call) \
    for (uint64_t before = (world) ? pda_hash(world) : 0; must_try_again(trial, call, world, before);) continue

static pda_world *new_world(Trial *trial) {
    pda_world_def def = PDA_WORLD_DEF(trial->tables);
    def.max_entities = SKIRMISH_SLOTS;
    def.allocator = trial->allocator;
    pda_world *world = NULL;
    INSIST(NULL, pda_world_create(&def, &world));
    return world;
}

static void play(pda_world *world, uint32_t ticks) {
    while (ticks--) {
        pda_entity keeper = PDA_NONE;
        CHECK_OK(pda_spawn(world, 0, NULL, 0, &keeper));
        CHECK_OK(pda_send(world, keeper, test_id(world, PDA_KIND_INPUT, "go"), NULL, 0, PDA_NONE));
        CHECK_OK(pda_tick(world));
    }
}

static uint64_t last_hash(pda_world *world) {
    uint64_t hash = pda_hash(world);
    pda_world_destroy(world);
    return hash;
}

#define KEEPERS "tests/compat/save-1/tables.xml"

static uint64_t load_and_play(Trial *trial) {
    FileBytes file = bytecode_file(trial->test->arena, trial->tables);
    INSIST(NULL, pda_load_tables(file.bytes, file.size, &trial->allocator, &trial->tables));
    size_t for_tables = trial->held;
    pda_world *world = new_world(trial);
    CHECK_INT(trial->held - for_tables, pda_world_bytes(world));
    uint32_t asked = trial->asked;
    play(world, 20);
    CHECK_INT(trial->asked, asked);
    uint64_t hash = last_hash(world);
    pda_unload_tables(trial->tables);
    return hash;
}

TEST(tables_and_worlds_take_their_memory_at_once) {
    refuse_each_in_turn(test, KEEPERS, load_and_play);
}

static void count_fact(void *user, pda_entity entity, const char *field, const char *value) {
    (void)entity, (void)field, (void)value;
    ++*(uint64_t *)user;
}

static uint64_t save_and_restore(Trial *trial) {
    pda_world *world = new_world(trial);
    char bytes[SAVE_ROOM];
    size_t size = 0;
    uint64_t facts = 0;
    play(world, 3);
    INSIST(world, pda_save(world, bytes, sizeof bytes, &size));
    INSIST(NULL, pda_list_snapshot(bytes, size, &trial->allocator, count_fact, &facts));
    play(world, 1);
    INSIST(world, pda_restore(world, bytes, size, NULL));
    INSIST(world, pda_reload(&world, trial->tables, NULL));
    INSIST(world, pda_export(world, pda_next_entity(world, PDA_NONE), bytes, sizeof bytes, &size));
    INSIST(world, pda_import(world, bytes, size, NULL, NULL));
    play(world, 12);
    return facts + last_hash(world);
}

TEST(saves_borrow_memory) {
    refuse_each_in_turn(test, KEEPERS, save_and_restore);
}

static uint64_t replicate(Trial *trial) {
    pda_world *world = new_world(trial), *replica = new_world(trial);
    pda_history *history = NULL;
    char bytes[SAVE_ROOM];
    size_t size = 0;
    uint64_t seen = 0;
    INSIST(world, pda_history_create(world, NULL, &history));
    for (uint32_t tick = 0; tick < 3; tick++) {
        play(world, 1);
        CHECK_OK(pda_history_record(history));
        INSIST(world,
               pda_write_delta(history, tick ? tick : PDA_FROM_NOTHING, tick + 1, NULL, bytes, SAVE_ROOM, &size));
        INSIST(replica, pda_apply_delta(replica, bytes, size));
    }
    INSIST(world, pda_hash_seen(world, 2, NULL, &seen));
    pda_history_destroy(history);
    uint64_t hash = last_hash(world);
    CHECK(last_hash(replica) == hash);
    return seen + hash;
}

TEST(deltas_borrow_memory) {
    refuse_each_in_turn(test, KEEPERS, replicate);
}

static bool keep_part(void *user, pda_part part, const void *bytes, size_t size) {
    (void)part;
    text_bytes(user, bytes, size);
    return true;
}

/* A recorder that lacks memory stops, and the world goes on. */
static pda_status record(Trial *trial, Text *file, uint64_t *hash) {
    pda_world *world = new_world(trial);
    pda_recorder *recorder = NULL;
    pda_recorder_def def = PDA_RECORDER_DEF(keep_part, file);
    def.keyframe_ticks = 5;
    *file = (Text){.arena = trial->test->arena};
    pda_status status = pda_recorder_create(world, &def, &recorder);
    pda_recorder_attach(recorder, "padding", (char[SAVE_ROOM]){0}, SAVE_ROOM);
    play(world, RECORDED_TICKS);
    if (recorder) status = pda_recorder_destroy(recorder);
    uint64_t reached = last_hash(world);
    CHECK(!*hash || *hash == reached);
    *hash = reached;
    return status;
}

static uint64_t record_and_replay(Trial *trial) {
    Text file;
    uint64_t hash = 0;
    pda_recording *recording = NULL;
    pda_replay *replay = NULL;
    pda_replay_def def = PDA_REPLAY_DEF(trial->tables);
    INSIST(NULL, record(trial, &file, &hash));
    INSIST(NULL, pda_recording_open(file.bytes, file.length, &trial->allocator, &recording));
    INSIST(NULL, pda_replay_create(recording, &def, &replay));
    INSIST(NULL, pda_replay_seek(replay, 7));
    INSIST(NULL, pda_replay_seek(replay, 1));
    pda_world *world = pda_replay_world(replay);
    while (pda_tick_count(world) < RECORDED_TICKS) INSIST(world, pda_replay_step(replay));
    CHECK(pda_hash(world) == hash);
    pda_replay_destroy(replay);
    pda_recording_close(recording);
    return hash;
}

TEST(recordings_take_memory_as_they_go) {
    refuse_each_in_turn(test, KEEPERS, record_and_replay);
}

static uint64_t play_over_a_wire(Trial *trial, pda_role first, pda_role second) {
    Wire *wire = NEW_ARRAY(trial->test->arena, Wire, 1);
    Skirmish *ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        Skirmish *end = ends[i] = skirmish_new(trial->tables, i ? second : first, i, wire_transport(wire, i));
        pda_world_destroy(end->world);
        end->world = end->def.world = new_world(trial);
        INSIST(end->world, pda_session_create(&end->def, &end->session));
        wire->sockets[i].session = end->session;
    }
    uint32_t asked = trial->asked;
    for (uint32_t tick = 0; tick < 60; tick++) {
        wire_tick(wire);
        for (uint32_t i = 0; i < 2; i++) CHECK_OK(skirmish_play(ends[i]));
    }
    CHECK_INT(trial->asked, asked);
    CHECK(ends[1]->confirmed > 30);
    uint64_t hash = pda_hash(ends[1]->world);
    for (uint32_t i = 0; i < 2; i++) skirmish_free(ends[i]);
    wire_clear(wire);
    return hash;
}

static uint64_t play_in_each_role(Trial *trial) {
    uint64_t among_peers = play_over_a_wire(trial, PDA_PEER, PDA_PEER);
    return among_peers + play_over_a_wire(trial, PDA_SERVER, PDA_CLIENT);
}

TEST(sessions_take_their_memory_at_once) {
    refuse_each_in_turn(test, "tests/net/skirmish.xml", play_in_each_role);
}
