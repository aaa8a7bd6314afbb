/* What a display asks: kinship, tags, durations and places, also of a world whose tables have been reloaded. */
#include "harness.h"
#include "pda/bound.h"
#include "pda/delta.h"
#include "pda/snapshot.h"

static const char TABLES[] =
    "<tables><input name='hit' tags='Order.Attack Loud'><param name='amount' label='Amount'/></input>"
    "<input name='fuse'/><action name='bang'/>"
    "<character name='Unit' position='x y'><attribute name='x'/><attribute name='y'/>"
    "<cooldown name='q' time='9t' label='Any'/>"
    "<on input='fuse'><add var='x' value='1'/><do action='bang'/><despawn/></on></character>"
    "<character name='Hero' extends='Unit'/><character name='Ghost'/><character name='Beast' extends='Unit'/>"
    "<character name='Mage' extends='Hero'><cooldown name='q' time='5t' label='Bolt'/></character>"
    "<state name='Skill' tags='Busy'/>"
    "<state name='Swing' extends='Skill' tags='Melee.Heavy Busy' duration='10t'>"
    "<state name='Windup' tags='Open'><on input='hit' to='Finisher'/></state></state>"
    "<state name='Finisher' duration='4t'/><state name='Slow' stacking='refresh' duration='20t'/>"
    "<state name='Rage' stacking='refresh' max-stacks='3' decay='one' duration='6t'/>"
    "<state name='Stun' stacking='longest' duration='8t'/></tables>";

/* Every id has moved. */
static const char EDITED[] =
    "<tables><input name='wait'/><input name='hit'><param name='luck' value='0'/><param name='amount' "
    "label='Harm'/></input>"
    "<state name='Idle'/><state name='Slow' label='Chilled'/>"
    "<character name='Wall'><cooldown name='w' time='1t'/></character>"
    "<character name='Unit'><cooldown name='q' time='9t'/></character><character name='Hero' extends='Unit'/>"
    "<character name='Wizard' was='Mage' extends='Hero'><cooldown name='q' time='7t' "
    "label='Beam'/></character></tables>";

static pda_id character(const pda_world *world, const char *name) {
    return test_id(world, PDA_KIND_CHARACTER, name);
}

static pda_id state(const pda_world *world, const char *name) {
    return test_id(world, PDA_KIND_STATE, name);
}

static pda_entity spawn(pda_world *world, const char *name) {
    pda_entity entity = PDA_NONE;
    CHECK_OK(pda_spawn(world, character(world, name), NULL, 0, &entity));
    return entity;
}

static void run(pda_world *world, int ticks) {
    while (ticks--) CHECK_OK(pda_tick(world));
}

TEST(characters_and_states_know_their_parents) {
    pda_world *world = test_world(test, TABLES);
    const pda_tables *tables = pda_world_tables(world);
    CHECK_INT(pda_parent_of(tables, PDA_KIND_CHARACTER, character(world, "Mage")), character(world, "Hero"));
    CHECK_INT(pda_parent_of(tables, PDA_KIND_CHARACTER, character(world, "Beast")), character(world, "Unit"));
    CHECK_INT(pda_parent_of(tables, PDA_KIND_CHARACTER, character(world, "Ghost")), PDA_NO_ID);
    CHECK_INT(pda_parent_of(tables, PDA_KIND_STATE, state(world, "Windup")), state(world, "Swing"));
    CHECK_INT(pda_parent_of(tables, PDA_KIND_STATE, state(world, "Swing")), PDA_NO_ID);
    CHECK_INT(pda_parent_of(tables, PDA_KIND_INPUT, 1), PDA_NO_ID);
    CHECK_INT(pda_parent_of(NULL, PDA_KIND_STATE, 1), PDA_NO_ID);
    CHECK(pda_extends(tables, character(world, "Mage"), character(world, "Unit")));
    CHECK(pda_extends(tables, character(world, "Mage"), character(world, "Mage")));
    CHECK(!pda_extends(tables, character(world, "Beast"), character(world, "Hero")));
    CHECK(!pda_extends(tables, PDA_NO_ID, 0) && !pda_extends(tables, 0, PDA_NO_ID) && !pda_extends(NULL, 0, 0));
}

TEST(tags_are_listed_and_matched) {
    pda_world *world = test_world(test, TABLES);
    const pda_tables *tables = pda_world_tables(world);
    pda_info info;
    CHECK_OK(pda_describe(tables, PDA_KIND_INPUT, test_id(world, PDA_KIND_INPUT, "hit"), &info));
    CHECK_STRING(info.tags, "Order.Attack Loud");
    CHECK_OK(pda_describe(tables, PDA_KIND_STATE, state(world, "Swing"), &info));
    CHECK_STRING(info.tags, "Busy Melee.Heavy");
    CHECK_OK(pda_describe(tables, PDA_KIND_STATE, state(world, "Slow"), &info));
    CHECK_STRING(info.tags, "");

    static const struct {
        const char *state, *match;
        bool fits;
    } rows[] = {{"Windup", "Melee", true},       {"Windup", "Skill", true}, {"Windup", "Open", true},
                {"Windup", "Busy !Open", false}, {"Slow", "Busy", false},   {"Slow", "!Busy", true}};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK_OK(pda_state_matches(tables, state(world, rows[i].state), rows[i].match, &found));
        CHECK_THAT(found == rows[i].fits, "%s against %s", rows[i].state, rows[i].match);
    }
    CHECK_INT(pda_state_matches(tables, state(world, "Slow"), "Bussy", &found), PDA_BAD_ID);
    CHECK_INT(pda_state_matches(tables, PDA_NONE, "Busy", &found), PDA_BAD_ID);
    CHECK_INT(pda_state_matches(tables, 1, NULL, &found), PDA_BAD_ARGUMENT);
}

/* Pushes the state, or with 0 ticks its own duration, and lets that many more ticks pass. */
static void push(pda_world *world, pda_entity entity, const char *name, int ticks, int later) {
    CHECK_OK(
        pda_push(world, entity, state(world, name), &(pda_push_def){.timed = ticks, .duration = PDA_TICKS(ticks)}));
    run(world, 1 + later);
}

static bool shows(pda_world *world, pda_entity entity, int left, int duration) {
    pda_frame_info frame;
    CHECK_OK(pda_get_frame(world, entity, 0, &frame));
    return CHECK_INT(frame.time_left, PDA_TICKS(left)) && CHECK_INT(frame.duration, PDA_TICKS(duration));
}

TEST(a_duration_is_that_of_the_last_renewal) {
    pda_world *world = test_world(test, TABLES);
    pda_entity slowed = spawn(world, "Unit"), stunned = spawn(world, "Unit"), raging = spawn(world, "Unit");
    push(world, slowed, "Slow", 0, 15);
    CHECK(shows(world, slowed, 5, 20));
    push(world, slowed, "Slow", 12, 2);
    CHECK(shows(world, slowed, 10, 12));

    uint8_t bytes[4096];
    size_t size = 0;
    CHECK_OK(pda_save(world, bytes, sizeof bytes, &size));
    CHECK_OK(pda_restore(world, bytes, size, &(pda_restore_def){.strict = true}));
    CHECK(shows(world, slowed, 10, 12));

    push(world, stunned, "Stun", 0, 1);
    push(world, stunned, "Stun", 2, 0);
    CHECK(shows(world, stunned, 6, 8));
    push(world, raging, "Rage", 0, 0);
    push(world, raging, "Rage", 0, 7);
    CHECK(shows(world, raging, 5, 6));
}

TEST(a_switch_to_a_timed_state_starts_its_duration) {
    pda_world *world = test_world(test, TABLES);
    pda_entity unit = spawn(world, "Unit");
    push(world, unit, "Swing", 0, 3);
    CHECK(shows(world, unit, 7, 10));
    CHECK_OK(pda_send(world, unit, test_id(world, PDA_KIND_INPUT, "hit"), &(pda_value){0}, 1, PDA_NONE));
    run(world, 2);
    CHECK(shows(world, unit, 3, 4));
}

static pda_entity spawn_bomb(pda_world *world) {
    pda_entity bomb = spawn(world, "Unit");
    CHECK_OK(pda_set(world, bomb, test_id(world, PDA_KIND_ATTRIBUTE, "y"), PDA_NUMBER(-4)));
    CHECK_OK(pda_send(world, bomb, test_id(world, PDA_KIND_INPUT, "fuse"), NULL, 0, PDA_NONE));
    return bomb;
}

static bool is_at(pda_world *world, pda_entity entity, int x, int y) {
    pda_place place;
    return pda_get_place(world, entity, &place) == PDA_OK && place.x == PDA_NUMBER(x) && place.y == PDA_NUMBER(y) &&
           !place.z;
}

TEST(an_entity_that_has_gone_has_its_place_though_its_slot_is_taken) {
    pda_world *world = test_world(test, TABLES);
    pda_place place;
    pda_entity bomb = spawn_bomb(world);
    CHECK(is_at(world, bomb, 0, -4));
    run(world, 1);
    pda_entity ghost = spawn(world, "Ghost");
    CHECK_INT(pda_slot(ghost), pda_slot(bomb));
    CHECK(is_at(world, bomb, 1, -4));
    CHECK_INT(pda_get_place(world, ghost, &place), PDA_NOT_IN_CHARACTER);
    run(world, 1);
    CHECK_INT(pda_get_place(world, bomb, &place), PDA_STALE_ENTITY);
    CHECK_INT(pda_get_place(world, PDA_NONE, &place), PDA_STALE_ENTITY);
    CHECK_INT(pda_get_place(NULL, bomb, &place), PDA_BAD_ARGUMENT);
}

TEST(a_history_and_a_replica_keep_that_place) {
    pda_world *world = test_world(test, TABLES), *replica = test_world(test, TABLES);
    pda_history_def def = PDA_HISTORY_DEF(8);
    pda_history *history = NULL;
    REQUIRE(pda_history_create(world, &def, &history) == PDA_OK);
    pda_entity bomb = spawn_bomb(world);
    for (int tick = 0; tick < 3; tick++) {
        run(world, 1);
        CHECK_OK(pda_history_record(history));
    }
    CHECK(is_at(world, bomb, 1, -4));
    uint8_t bytes[1024];
    size_t size = 0;
    CHECK_OK(pda_write_delta(history, 0, 3, NULL, bytes, sizeof bytes, &size));
    CHECK_OK(pda_apply_delta(replica, bytes, size));
    CHECK(is_at(replica, bomb, 1, -4));
    pda_history_destroy(history);
}

TEST(questions_by_old_ids_reach_the_new_tables) {
    pda_world *old = test_world(test, TABLES), *world = test_world(test, EDITED);
    const pda_tables *known = pda_world_tables(old);
    pda_id q = test_id(old, PDA_KIND_COOLDOWN, "q"), hit = test_id(old, PDA_KIND_INPUT, "hit");
    pda_entity wizard = spawn(world, "Wizard");
    push(world, wizard, "Slow", 0, 0);
    CHECK(pda_bound_is(world, known, wizard, character(old, "Mage")));
    CHECK(!pda_bound_is(world, known, wizard, character(old, "Beast")));
    CHECK(pda_bound_in_state(world, known, wizard, state(old, "Slow")));
    pda_cooldown_info cooldown;
    CHECK_OK(pda_bound_get_cooldown(world, known, wizard, q, &cooldown));
    CHECK_INT(cooldown.time, PDA_TICKS(7));

    pda_info info;
    CHECK_OK(pda_bound_describe(world, known, PDA_KIND_STATE, state(old, "Slow"), &info));
    CHECK_STRING(info.label, "Chilled");
    CHECK_OK(pda_bound_describe_member(world, known, PDA_KIND_INPUT, hit, 0, &info));
    CHECK_STRING(info.label, "Harm");
    CHECK_OK(pda_bound_describe_in(world, known, character(old, "Mage"), PDA_KIND_COOLDOWN, q, &info));
    CHECK_STRING(info.label, "Beam");
    CHECK_OK(pda_bound_describe_for(world, known, wizard, PDA_KIND_COOLDOWN, q, &info));
    CHECK_STRING(info.label, "Beam");
    CHECK_INT(pda_bound_describe_for(world, known, PDA_NONE, PDA_KIND_COOLDOWN, q, &info), PDA_STALE_ENTITY);
    CHECK_STRING(info.label, "");
    CHECK_INT(pda_bound_describe(world, known, PDA_KIND_STATE, state(old, "Rage"), &info), PDA_BAD_ID);
    CHECK_INT(pda_bound_describe_member(world, known, PDA_KIND_INPUT, hit, 1, &info), PDA_BAD_ID);
}
