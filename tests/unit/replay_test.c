/* Recorders, recordings and replays, as a game uses them. */
#include "pda/replay.h"

#include <string.h>

#include "base/text.h"
#include "harness.h"
#include "pda/debug.h"
#include "pda/history.h"
#include "pda/snapshot.h"

enum { TICKS = 30, KEYFRAME_TICKS = 8 };

typedef struct Game {
    const pda_tables *tables;
    pda_world *world;
    pda_recorder *recorder;
    pda_entity a, b;
    pda_value armour; /* the game's own state, which its query reads */
    Text file;
    size_t room, opening_size, last_keyframe;
    uint64_t hashes[TICKS + 1]; /* by tick count */
    pda_recording *recording;
    pda_replay *replay;
} Game;

static pda_value answer(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    (void)tables, (void)query, (void)arguments;
    return ((Game *)user)->armour;
}

static bool keep(void *user, pda_part part, const void *bytes, size_t size) {
    Game *game = user;
    if (size > game->room - game->file.length) return false;
    if (part == PDA_PART_OPENING) game->opening_size = size;
    if (part == PDA_PART_KEYFRAME) game->last_keyframe = game->file.length;
    text_bytes(&game->file, bytes, size);
    return true;
}

static Game *start(Test *test) {
    Game *game = NEW(test->arena, Game);
    *game = (Game){.tables = test_tables(test, test_read(test, "tests/compat/recording-1/duel.xml")),
                   .file = {.arena = test->arena},
                   .room = SIZE_MAX};
    pda_world_def def = PDA_WORLD_DEF(game->tables);
    def.max_entities = 16;
    def.seed = 5;
    def.query = answer;
    def.query_user = game;
    game->world = test_world_from(test, &def);
    CHECK_OK(pda_spawn(game->world, 0, NULL, 0, &game->a));
    REQUIRE(pda_recorder_create(game->world,
                                &(pda_recorder_def){.write = keep, .user = game, .keyframe_ticks = KEYFRAME_TICKS},
                                &game->recorder) == PDA_OK);
    game->hashes[0] = pda_hash(game->world);
    return game;
}

static void run_tick(Game *game, int damage) {
    pda_world *world = game->world;
    uint32_t tick = pda_tick_count(world);
    game->armour = PDA_NUMBER(tick % 3);
    if (tick == 1) CHECK_OK(pda_spawn(world, 0, NULL, 0, &game->b));
    if (tick == 9) CHECK_OK(pda_set(world, game->b, test_id(world, PDA_KIND_ATTRIBUTE, "hp"), PDA_NUMBER(damage)));
    if (tick % 7 == 2) CHECK_OK(pda_push(world, game->b, test_id(world, PDA_KIND_STATE, "Burning"), NULL));
    if (tick == 20) CHECK_OK(pda_remove(world, game->b, "!Cursed"));
    if (tick == 27) CHECK_OK(pda_despawn(world, game->b));
    CHECK_OK(pda_send(world, game->a, test_id(world, PDA_KIND_INPUT, "hit"),
                      (pda_value[]){PDA_NUMBER(damage), tick % 2}, 2, PDA_NONE));
    CHECK_OK(pda_tick(world));
    game->hashes[tick + 1] = pda_hash(world);
}

static Game *run_to(Game *game, uint32_t end) {
    while (pda_tick_count(game->world) < end) run_tick(game, 4);
    return game;
}

static pda_status open_bytes(Game *game, const char *bytes, size_t size) {
    pda_replay_destroy(game->replay);
    pda_recording_close(game->recording);
    game->replay = NULL;
    pda_status status = pda_recording_open(bytes, size, NULL, &game->recording);
    return status == PDA_OK
               ? pda_replay_create(game->recording, &(pda_replay_def){.tables = game->tables}, &game->replay)
               : status;
}

/* Gives the tick count at which it ends. */
static uint32_t play_through(Game *game) {
    pda_world *world = pda_replay_world(game->replay);
    pda_status status = PDA_OK;
    while ((status = pda_replay_step(game->replay)) == PDA_OK)
        CHECK_INT(pda_hash(world), game->hashes[pda_tick_count(world)]);
    CHECK_INT(status, PDA_TICK_NOT_KEPT);
    return pda_tick_count(world);
}

static uint32_t play_file(Game *game) {
    CHECK_OK(open_bytes(game, game->file.bytes, game->file.length));
    return play_through(game);
}

static void finish(Game *game) {
    pda_replay_destroy(game->replay);
    pda_recording_close(game->recording);
    pda_recorder_destroy(game->recorder);
}

TEST(a_replay_seeks_to_every_tick_in_any_order) {
    Game *game = run_to(start(test), TICKS);
    CHECK_INT(play_file(game), TICKS);
    CHECK_INT(pda_recording_get_info(game->recording).keyframe_count, 4);
    for (uint32_t i = 0; i <= TICKS; i++) {
        uint32_t tick = i * 7 % (TICKS + 1);
        CHECK_OK(pda_replay_seek(game->replay, tick));
        CHECK_INT(pda_hash(pda_replay_world(game->replay)), game->hashes[tick]);
    }
    CHECK_INT(pda_replay_seek(game->replay, TICKS + 1), PDA_TICK_NOT_KEPT);
    finish(game);
}

TEST(a_clip_plays_while_the_first_world_runs_on) {
    Game *game = run_to(start(test), 22);
    Text clip = {.arena = test->arena};
    text_bytes(&clip, game->file.bytes, game->opening_size);
    text_bytes(&clip, game->file.bytes + game->last_keyframe, game->file.length - game->last_keyframe);
    CHECK_OK(open_bytes(game, clip.bytes, clip.length));
    CHECK_INT(pda_recording_get_info(game->recording).first_tick, 16);
    CHECK_INT(pda_replay_seek(game->replay, 15), PDA_TICK_NOT_KEPT);
    run_to(game, TICKS);
    CHECK_INT(play_through(game), 22);
    finish(game);
}

TEST(a_file_cut_anywhere_plays_up_to_the_cut) {
    Game *game = run_to(start(test), 10);
    uint32_t reached = 0, whole = 0;
    for (size_t size = 0; size <= game->file.length; size++) {
        pda_status status = open_bytes(game, game->file.bytes, size);
        CHECK(status == PDA_OK || (status == PDA_DAMAGED && !whole));
        if (status != PDA_OK) continue;
        whole += !pda_recording_get_info(game->recording).cut;
        uint32_t end = play_through(game);
        CHECK(end == reached || end == reached + 1);
        reached = end;
    }
    CHECK_INT(reached, 10);
    CHECK_INT(whole, 10 + 2);
    finish(game);
}

TEST(a_changed_byte_ends_the_recording_there) {
    Game *game = run_to(start(test), 10);
    game->file.bytes[game->last_keyframe + 9] ^= 1;
    CHECK_INT(play_file(game), KEYFRAME_TICKS);
    CHECK(pda_recording_get_info(game->recording).cut);
    game->file.bytes[strlen("PDAR")]++;
    CHECK_INT(open_bytes(game, game->file.bytes, game->file.length), PDA_TOO_NEW);
    finish(game);
}

TEST(ticks_that_a_rollback_runs_again_replace_the_first_ones) {
    Game *game = start(test);
    pda_history *history = NULL;
    pda_history_def def = PDA_HISTORY_DEF(8);
    run_to(game, 1);
    REQUIRE(pda_history_create(game->world, &def, &history) == PDA_OK);
    for (uint32_t end = 6; end <= TICKS; end += 3) {
        while (pda_tick_count(game->world) < end) {
            run_tick(game, (int)end);
            CHECK_OK(pda_history_record(history));
        }
        if (end == TICKS) break;
        CHECK_OK(pda_spawn(game->world, 0, NULL, 0, NULL));
        CHECK_OK(pda_history_rewind(history, end - 5));
    }
    pda_history_destroy(history);
    CHECK_INT(play_file(game), TICKS);
    CHECK_INT(pda_recording_get_info(game->recording).keyframe_count, 4);
    finish(game);
}

static void import_a_copy(Game *game) {
    char bytes[1024];
    size_t size = 0;
    pda_entity copy = PDA_NONE;
    CHECK_OK(pda_export(game->world, game->a, bytes, sizeof bytes, &size));
    CHECK_OK(pda_import(game->world, bytes, size, NULL, &copy));
}

static void restore_the_present(Game *game) {
    char bytes[4096];
    size_t size = 0;
    CHECK_OK(pda_save(game->world, bytes, sizeof bytes, &size));
    CHECK_OK(pda_spawn(game->world, 0, NULL, 0, NULL));
    CHECK_OK(pda_restore(game->world, bytes, size, NULL));
}

static void undo_a_spawn(Game *game) {
    pda_history *history = NULL;
    CHECK_OK(pda_history_create(game->world, NULL, &history));
    CHECK_OK(pda_spawn(game->world, 0, NULL, 0, NULL));
    CHECK_OK(pda_history_rewind(history, pda_tick_count(game->world)));
    pda_history_destroy(history);
}

TEST(changes_that_are_no_calls_are_recorded_too) {
    void (*const changes[])(Game *) = {import_a_copy, restore_the_present, undo_a_spawn};
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        Game *game = run_to(start(test), 5);
        changes[i](game);
        CHECK_INT(play_file(run_to(game, TICKS)), TICKS);
        finish(game);
    }
}

TEST(a_full_disk_stops_the_recorder_and_not_the_world) {
    Game *game = run_to(start(test), 5), *twin = run_to(start(test), TICKS);
    game->room = game->file.length;
    run_to(game, TICKS);
    CHECK_INT(pda_recorder_status(game->recorder), PDA_WRITE_FAILED);
    CHECK_INT(game->hashes[TICKS], twin->hashes[TICKS]);
    CHECK_INT(play_file(game), 5);
    finish(game);
    finish(twin);
}

TEST(a_world_has_one_recorder_and_gets_its_query_back) {
    Game *game = run_to(start(test), 5), *twin = run_to(start(test), TICKS);
    pda_recorder *second = NULL;
    CHECK_INT(pda_recorder_create(game->world, &(pda_recorder_def){.write = keep, .user = game}, &second),
              PDA_STILL_FOLLOWED);
    finish(game);
    CHECK_INT(run_to(game, TICKS)->hashes[TICKS], twin->hashes[TICKS]);
    finish(twin);
}

TEST(other_tables_are_refused_unless_asked_for) {
    Game *game = run_to(start(test), 5);
    game->tables = test_tables(test, "<tables version='1' tick-rate='10'><character name='Unit'/></tables>");
    CHECK_INT(open_bytes(game, game->file.bytes, game->file.length), PDA_OTHER_TABLES);
    CHECK_OK(
        pda_replay_create(game->recording, &(pda_replay_def){.tables = game->tables, .edited = true}, &game->replay));
    CHECK_OK(pda_replay_seek(game->replay, 5));
    CHECK(pda_exists(pda_replay_world(game->replay), game->b));
    finish(game);
}

TEST(keyframes_hashes_and_attachments_can_be_read_without_playing) {
    Game *game = start(test);
    pda_attachment attachment;
    pda_keyframe keyframe;
    uint64_t hash = 0;
    CHECK_OK(pda_recorder_attach(game->recorder, "map", "moor", 4));
    run_to(game, TICKS);
    CHECK_OK(open_bytes(game, game->file.bytes, game->file.length));

    CHECK_OK(pda_recording_get_attachment(game->recording, 0, &attachment));
    CHECK(strcmp(attachment.name, "map") == 0 && attachment.size == 4 && memcmp(attachment.bytes, "moor", 4) == 0);
    CHECK(pda_recording_get_attachment(game->recording, 1, &attachment) != PDA_OK);
    CHECK_OK(pda_recording_get_hash(game->recording, 4, &hash));
    CHECK_INT(hash, game->hashes[5]);
    CHECK_INT(pda_recording_get_hash(game->recording, TICKS, &hash), PDA_TICK_NOT_KEPT);
    CHECK_INT(pda_recording_get_keyframe(game->recording, TICKS, &keyframe), PDA_TICK_NOT_KEPT);
    CHECK_OK(pda_recording_get_keyframe(game->recording, 1, &keyframe));
    CHECK_INT(keyframe.tick, KEYFRAME_TICKS);
    CHECK_OK(pda_restore(game->world, keyframe.bytes, keyframe.size, NULL));
    CHECK_INT(pda_hash(game->world), game->hashes[KEYFRAME_TICKS]);
    finish(game);
}
