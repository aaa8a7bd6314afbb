/* The saves of tests/compat must open in every version, and go on as they did when they were written. */
#include "base/file.h"
#include "harness.h"
#include "pda/debug.h"
#include "pda/snapshot.h"

#define FOLDER "tests/compat/save-1/"

enum { SCORE = 1352, REQUESTED = 40 };

static FileBytes fixture(Test *test, const char *path) {
    FileBytes content = {0};
    REQUIRE(file_read(test->arena, path, SIZE_MAX / 2, &content) == 0);
    return content;
}

static void check_the_rite_ends_well(pda_world *world, pda_entity keeper, int wanted) {
    pda_value score = 0;
    for (int tick = 0; tick < 20; tick++) pda_tick(world);
    CHECK_OK(pda_get(world, keeper, test_id(world, PDA_KIND_ATTRIBUTE, "score"), &score));
    CHECK_INT(score, PDA_NUMBER(wanted));
}

TEST(a_world_of_version_1_opens_whole) {
    pda_world *world = test_world(test, test_read(test, FOLDER "tables.xml"));
    FileBytes saved = fixture(test, FOLDER "world.save");
    REQUIRE(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.strict = true}) == PDA_OK);
    CHECK_INT(pda_hash(world), 0x3efc728b13f09da0);
    check_the_rite_ends_well(world, pda_next_entity(world, PDA_NONE), SCORE);
}

TEST(a_request_of_version_1_still_waits) {
    pda_world *world = test_world(test, test_read(test, FOLDER "tables.xml"));
    FileBytes saved = fixture(test, FOLDER "request.save");
    REQUIRE(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.strict = true}) == PDA_OK);
    check_the_rite_ends_well(world, pda_next_entity(world, PDA_NONE), SCORE + REQUESTED);
}

TEST(an_entity_of_version_1_opens_whole) {
    pda_world *world = test_world(test, test_read(test, FOLDER "tables.xml"));
    FileBytes saved = fixture(test, FOLDER "entity.save");
    pda_entity keeper = PDA_NONE;
    REQUIRE(pda_import(world, saved.bytes, saved.size, &(pda_restore_def){.strict = true}, &keeper) == PDA_OK);
    check_the_rite_ends_well(world, keeper, SCORE);
}
