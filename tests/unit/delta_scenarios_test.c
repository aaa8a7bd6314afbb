/* Every scenario, with each tick taken back and then made again from its delta. The scenario goes on from what the
 * delta built, so anything that a form leaves out shows as a missed expectation or another hash. */
#include <glob.h>

#include "harness.h"
#include "pda/delta.h"
#include "scenario/player.h"

enum { KEYFRAME_EVERY = 7, MOST_TICKS = 3000, ROOM = 1 << 22 };

static bool remake_tick(pda_world *world, pda_history *history, pda_world *replica, uint8_t *bytes) {
    uint32_t to = pda_tick_count(world);
    size_t size = 0, count = 0, copied = 0;
    pda_events(world, &count);
    bool sound = pda_history_record(history) == PDA_OK &&
                 pda_write_delta(history, to - 1, to, NULL, bytes, ROOM, &size) == PDA_OK &&
                 pda_apply_delta(replica, bytes, size) == PDA_OK && pda_hash(replica) == pda_hash(world);
    pda_events(replica, &copied);
    if (to % KEYFRAME_EVERY == 0)
        sound &= pda_write_delta(history, PDA_FROM_NOTHING, to, NULL, bytes, ROOM, &size) == PDA_OK;
    return sound && copied == count && pda_history_rewind(history, to - 1) == PDA_OK &&
           pda_apply_delta(world, bytes, size) == PDA_OK && pda_history_record(history) == PDA_OK;
}

static void play(const Scenario *scenario, uint8_t *bytes) {
    Arena arena = {0};
    Player player, twin;
    pda_history *history = NULL;
    pda_world *replica = NULL;
    player_open(&player, &arena, scenario, scenario->tables->bytecode);
    player_open(&twin, &arena, scenario, scenario->tables->bytecode);
    pda_history_def def = PDA_HISTORY_DEF(1);
    bool sound = pda_history_create(player.stage.world, &def, &history) == PDA_OK &&
                 pda_world_create(&player.stage.def, &replica) == PDA_OK;
    while (sound && pda_tick_count(replica) < MOST_TICKS && player_step(&player) && player_step(&twin))
        sound = remake_tick(player.stage.world, history, replica, bytes) &&
                pda_hash(player.stage.world) == pda_hash(twin.stage.world);
    CHECK_THAT(sound && player.failures.count == twin.failures.count, "%s, by tick %u", scenario->source->path,
               pda_tick_count(twin.stage.world));
    pda_history_destroy(history);
    pda_world_destroy(replica);
    player_close(&player);
    player_close(&twin);
    arena_free(&arena);
}

TEST(scenarios_go_on_alike_from_their_deltas) {
    static const char *const patterns[] = {"tests/cases/*.scn", "tests/cases/*/*.scn", "tables/*.scn", "tables/*/*.scn",
                                           "tables/*/*/*.scn"};
    Shelf shelf = {.arena = test->arena, .options = {.library = "tables/common"}};
    uint8_t *bytes = NEW_ARRAY(test->arena, uint8_t, ROOM);
    size_t played = 0;
    for (size_t i = 0; i < sizeof patterns / sizeof patterns[0]; i++) {
        glob_t found = {0};
        glob(patterns[i], 0, NULL, &found);
        for (size_t k = 0; k < found.gl_pathc; k++, played++) {
            Diagnostics diagnostics = {.arena = test->arena};
            const Scenario *scenario =
                scenario_read(&diagnostics, &shelf, arena_format(test->arena, "%s", found.gl_pathv[k]));
            CHECK_THAT(scenario != NULL, "%s is read", found.gl_pathv[k]);
            if (scenario) play(scenario, bytes);
        }
        globfree(&found);
    }
    CHECK(played > 0);
}
