/* Tables and worlds for tests. This is a file apart so that a suite links only the stages that it uses. */
#include "bytecode/bytecode.h"
#include "harness.h"

const pda_tables *test_tables(Test *test, const char *xml) {
    return bytecode_tables(lower(test_model(test, xml)));
}

pda_world *test_world_from(Test *test, const pda_world_def *def) {
    pda_world *world;
    pda_status status = pda_world_create(def, &world);
    if (status != PDA_OK) {
        CHECK_THAT(false, "no world: %s", pda_status_message(status));
        harness_stop();
    }
    test->destroy_world = pda_world_destroy;
    PUSH(test->arena, test->worlds, world);
    return world;
}

pda_world *test_world(Test *test, const char *xml) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, xml));
    return test_world_from(test, &def);
}

pda_id test_id(const pda_world *world, pda_kind kind, const char *name) {
    pda_id id;
    if (pda_find(pda_world_tables(world), kind, name, &id) == PDA_OK) return id;
    CHECK_THAT(false, "the tables have no `%s`", name);
    harness_stop();
}
