/* The calls of pda.h, debug.h and bound.h, as a game makes them and as it gets them wrong. */
#include <stdlib.h>

#include "harness.h"
#include "pda/bound.h"

static const char TABLES[] =
    "<tables tick-rate='30'><enum name='School' values='fire ice'/><const name='ranks' values='3 5'/>"
    "<input name='hit' label='Hit'><param name='amount'/><param name='school' value='School.ice'/></input>"
    "<input name='cast' buffer='2t'/><input name='shout'><param name='at' type='entity'/></input><input name='idle'/>"
    "<input name='roll'/><input name='defer'/>"
    "<action name='note'><param name='n'/></action><action name='hum' async='true'><param name='clip' "
    "type='text'/></action>"
    "<character name='Unit' initial='Alive'><attribute name='hp' value='10' min='0' max='20'/><attribute name='mana' "
    "value='5'/>"
    "  <attribute name='brave' value='true'/><attribute name='school' type='School'/><attribute name='wounds' "
    "size='2'/>"
    "  <cooldown name='q' time='4t'/>"
    "  <state name='Alive'>"
    "    <on input='hit'><add var='hp' value='-input.amount'/><append var='wounds' value='input.amount'/>"
    "      <set var='school' value='input.school'/><do action='note' with='n: input.amount'/></on>"
    "    <on input='cast' when='brave' uses='q' cost='mana: 3' push='Spell'/>"
    "    <on input='shout'><send input='hit' to='input.at' with='amount: 3'/><do action='note' with='n: 2'/></on>"
    "    <on input='roll'><set var='mana' value='random(1000000)'/></on><on input='defer'><send input='idle' "
    "delay='9t'/></on></state>"
    "  <state name='Spell' duration='2t' tags='Skill' tooltip='Lasts {duration}, deals {ranks[1]}'><var name='power' "
    "value='7'/>"
    "    <modifier attribute='hp' add='5'/><enter><do action='hum' with=\"clip: 'chant'\"/></enter><state "
    "name='Windup'/></state>"
    "  <state name='Stunned' blocks='cast'/></character>"
    "<character name='Stone'/></tables>";

#define ID(kind, name) test_id(world, PDA_KIND_##kind, name)

static pda_entity spawn(pda_world *world, const char *character) {
    pda_entity entity = PDA_NONE;
    CHECK_OK(pda_spawn(world, ID(CHARACTER, character), NULL, 0, &entity));
    return entity;
}

static pda_status hit(pda_world *world, pda_entity entity, int amount) {
    return pda_send(world, entity, ID(INPUT, "hit"), (pda_value[]){PDA_NUMBER(amount), 0}, 2, PDA_NONE);
}

static void send_bare(pda_world *world, pda_entity entity, const char *input) {
    CHECK_OK(pda_send(world, entity, ID(INPUT, input), NULL, 0, PDA_NONE));
}

static pda_value get(pda_world *world, pda_entity entity, const char *attribute) {
    pda_value value = 0;
    CHECK_OK(pda_get(world, entity, ID(ATTRIBUTE, attribute), &value));
    return value;
}

static void run_ticks(pda_world *world, int ticks) {
    while (ticks--) CHECK_OK(pda_tick(world));
}

static size_t count_faults(const pda_world *world, pda_fault fault) {
    size_t count = 0, faults = 0;
    const pda_event *events = pda_events(world, &count);
    for (size_t i = 0; i < count; i++) faults += events[i].kind == PDA_EVENT_FAULT && events[i].id == (pda_id)fault;
    return faults;
}

/* Every call that takes an entity gives this status, and zero for its result. */
static void check_all_refuse(pda_world *world, pda_entity entity, pda_status status) {
    pda_value value = 1;
    const pda_value *items = &value;
    size_t count = 1;
    bool found = true;
    pda_frame_info frame = {.stacks = 1};
    CHECK_INT(pda_set(world, entity, 0, 0), status);
    CHECK_INT(pda_set_many(world, 0, &entity, &value, 1), status);
    CHECK_INT(pda_send(world, entity, 1, NULL, 0, PDA_NONE), status);
    CHECK_INT(pda_push(world, entity, 1, NULL), status);
    CHECK_INT(pda_remove(world, entity, "*"), status);
    CHECK_INT(pda_despawn(world, entity), status);
    CHECK_INT(pda_get_entity(world, entity, &(pda_entity_info){0}), status);
    CHECK_INT(pda_get(world, entity, 0, &value), status);
    CHECK_INT(pda_get_base(world, entity, 0, &value), status);
    CHECK_INT(pda_get_list(world, entity, 4, &items, &count), status);
    CHECK_INT(pda_get_frame(world, entity, 0, &frame), status);
    CHECK_INT(pda_get_variable(world, entity, 0, 0, &value), status);
    CHECK_INT(pda_has(world, entity, "*", &found), status);
    CHECK_INT(pda_get_cooldown(world, entity, 0, &(pda_cooldown_info){0}), status);
    CHECK_INT(pda_explain(world, entity, 1, NULL, 0, PDA_NONE, &(pda_explanation){0}), status);
    CHECK(!value && !items && !count && !found && !frame.stacks);
    CHECK(!pda_exists(world, entity) && !pda_is(world, entity, 0) && !pda_in_state(world, entity, 1));
}

TEST(stale_and_invented_handles_get_a_status) {
    pda_world *world = test_world(test, TABLES);
    pda_entity gone = spawn(world, "Unit");
    CHECK_OK(pda_despawn(world, gone));
    run_ticks(world, 1);
    check_all_refuse(world, gone, PDA_STALE_ENTITY);
    pda_entity later = spawn(world, "Unit");
    CHECK(pda_slot(later) == pda_slot(gone) && later != gone);
    const pda_entity handles[] = {gone, PDA_NONE, later + 1, later + 1024, -1, 1, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(handles); i++) check_all_refuse(world, handles[i], PDA_STALE_ENTITY);
    CHECK_INT(pda_next_entity(world, -1), PDA_NONE);
}

TEST(null_pointers_get_a_status) {
    pda_world *world = test_world(test, TABLES), *made = world;
    pda_entity unit = spawn(world, "Unit");
    size_t count = 1;
    run_ticks(world, 1);
    check_all_refuse(NULL, unit, PDA_BAD_ARGUMENT);
    const pda_status statuses[] = {pda_tick(NULL),
                                   pda_world_create(NULL, &made),
                                   pda_spawn(NULL, 0, NULL, 0, &(pda_entity){0}),
                                   pda_spawn(world, 0, NULL, 1, &(pda_entity){0}),
                                   pda_send(world, unit, ID(INPUT, "hit"), NULL, 2, PDA_NONE),
                                   pda_set_many(world, 0, NULL, NULL, 1),
                                   pda_remove(world, unit, NULL),
                                   pda_get(world, unit, 0, NULL),
                                   pda_get_entity(world, unit, NULL),
                                   pda_get_frame(world, unit, 0, NULL),
                                   pda_has(world, unit, NULL, &(bool){0}),
                                   pda_get_cooldown(world, unit, 0, NULL),
                                   pda_get_list(world, unit, 4, NULL, NULL),
                                   pda_push(world, unit, ID(STATE, "Spell"), &(pda_push_def){.variable_count = 1}),
                                   pda_explain(world, unit, 1, NULL, 0, PDA_NONE, NULL),
                                   pda_find(NULL, PDA_KIND_INPUT, "hit", &(pda_id){0}),
                                   pda_find(pda_world_tables(world), PDA_KIND_INPUT, NULL, &(pda_id){0}),
                                   pda_describe(NULL, PDA_KIND_INPUT, 0, &(pda_info){0})};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        CHECK_THAT(statuses[i] == PDA_BAD_ARGUMENT, "call %zu gives %d", i, statuses[i]);
    pda_events(NULL, &count);
    CHECK(!made && !count && !pda_tick_count(NULL) && !pda_world_bytes(NULL) && !pda_next_entity(NULL, PDA_NONE));
    CHECK(!pda_hash(NULL) && !pda_events_overflowed(NULL) && !pda_tick_rate(NULL) && !pda_text_string(NULL, 1));
    pda_set_trace(NULL, NULL, NULL);
    pda_set_draw(NULL, NULL, NULL);
    pda_world_destroy(NULL);
}

TEST(bad_ids_and_values_get_a_status_and_change_nothing) {
    pda_world *world = test_world(test, TABLES);
    const pda_tables *tables = pda_world_tables(world);
    pda_entity unit = spawn(world, "Unit"), stone = spawn(world, "Stone");
    run_ticks(world, 1);
    uint64_t hash = pda_hash(world);
    pda_value value;
    const pda_status bad_ids[] = {pda_spawn(world, pda_id_count(tables, PDA_KIND_CHARACTER), NULL, 0, &value),
                                  pda_spawn(world, 0, &(pda_assignment){PDA_NO_ID, 0}, 1, &value),
                                  pda_send(world, unit, pda_id_count(tables, PDA_KIND_INPUT), NULL, 0, PDA_NONE),
                                  pda_push(world, unit, PDA_NONE, NULL),
                                  pda_push(world, unit, ID(STATE, "Windup"), NULL),
                                  pda_push(world, unit, pda_id_count(tables, PDA_KIND_STATE), NULL),
                                  pda_push(world, unit, ID(STATE, "Spell"),
                                           &(pda_push_def){.variables = &(pda_assignment){1, 0}, .variable_count = 1}),
                                  pda_get(world, unit, pda_id_count(tables, PDA_KIND_ATTRIBUTE), &value),
                                  pda_set(world, unit, PDA_NO_ID, 0),
                                  pda_get_frame(world, unit, 1, &(pda_frame_info){0}),
                                  pda_get_variable(world, unit, 0, 0, &value),
                                  pda_get_cooldown(world, unit, 1, &(pda_cooldown_info){0}),
                                  pda_remove(world, unit, "Skil"),
                                  pda_describe(tables, (pda_kind)99, 0, &(pda_info){0}),
                                  pda_describe_member(tables, PDA_KIND_INPUT, 0, 2, &(pda_info){0})};
    for (size_t i = 0; i < COUNT_OF(bad_ids); i++)
        CHECK_THAT(bad_ids[i] == PDA_BAD_ID, "call %zu gives %d", i, bad_ids[i]);
    CHECK_INT(pda_set(world, unit, ID(ATTRIBUTE, "brave"), 2), PDA_BAD_VALUE);
    CHECK_INT(pda_set(world, unit, ID(ATTRIBUTE, "mana"), INT64_MIN), PDA_BAD_VALUE);
    CHECK_INT(pda_send(world, unit, ID(INPUT, "hit"), (pda_value[]){0, 2}, 2, PDA_NONE), PDA_BAD_VALUE);
    CHECK_INT(pda_send(world, unit, ID(INPUT, "hit"), (pda_value[]){0}, 1, PDA_NONE), PDA_BAD_ARGUMENT);
    CHECK(pda_set(world, unit, ID(ATTRIBUTE, "wounds"), 1) != PDA_OK);
    CHECK(pda_get_list(world, unit, ID(ATTRIBUTE, "hp"), &(const pda_value *){0}, &(size_t){0}) != PDA_OK);
    CHECK_INT(pda_get_cooldown(world, stone, 0, &(pda_cooldown_info){0}), PDA_NOT_IN_CHARACTER);
    CHECK_INT(pda_set_many(world, ID(ATTRIBUTE, "hp"), (pda_entity[]){unit, stone}, (pda_value[]){1, 1}, 2),
              PDA_NOT_IN_CHARACTER);
    CHECK_INT(pda_hash(world), hash);
    CHECK(!pda_fault_name((pda_fault)99) && !pda_why_name((pda_why)99) && pda_status_message((pda_status)99));
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

TEST(a_senseless_definition_is_refused) {
    pda_world_def good = PDA_WORLD_DEF(test_tables(test, TABLES)), bad[] = {good, good, good, good, good};
    bad[0].tables = NULL;
    bad[1].size = sizeof bad[1].size;
    bad[2].max_entities = (1 << 24) + 1;
    bad[3].pool_percent = 101;
    bad[4].allocator.allocate = allocate;
    pda_world *world = NULL;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK_THAT(pda_world_create(&bad[i], &world) == PDA_BAD_ARGUMENT, "definition %zu", i);
}

TEST(a_definition_from_a_later_release_serves_unless_it_uses_what_that_added) {
    pda_world *world = test_world(test, TABLES);
    pda_entity unit = spawn(world, "Unit");
    struct {
        pda_push_def def;
        uint64_t added;
    } later = {PDA_PUSH_DEF(), 0};
    later.def.size = sizeof later;
    CHECK_OK(pda_push(world, unit, ID(STATE, "Spell"), &later.def));
    later.added = 1;
    CHECK_INT(pda_push(world, unit, ID(STATE, "Spell"), &later.def), PDA_BAD_ARGUMENT);
}

TEST(an_end_that_an_overflow_lost_can_be_asked_for) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.max_events = 2;
    pda_world *world = test_world_from(test, &def);
    pda_entity unit = spawn(world, "Unit");
    CHECK_OK(pda_push(world, unit, ID(STATE, "Spell"), NULL));
    run_ticks(world, 1);
    uint64_t instance = pda_events(world, NULL)[1].instance;
    CHECK(pda_is_running(world, unit, instance) && !pda_is_running(world, unit, instance + 1));
    for (int i = 0; i < 2; i++) CHECK_OK(hit(world, unit, 1));
    CHECK_OK(pda_remove(world, unit, "Spell"));
    run_ticks(world, 1);
    CHECK(pda_events_overflowed(world) && pda_events(world, NULL)[1].kind == PDA_EVENT_ACTION);
    CHECK(!pda_is_running(world, unit, instance) && !pda_is_running(world, PDA_NONE, instance));
}

TEST(a_full_world_and_a_full_inbox_recover) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.max_entities = 1;
    def.inbox_bytes = 1024;
    pda_world *world = test_world_from(test, &def);
    pda_entity unit = spawn(world, "Unit"), extra = 1;
    CHECK_INT(pda_spawn(world, 0, NULL, 0, &extra), PDA_WORLD_FULL);
    CHECK_INT(extra, PDA_NONE);
    size_t sent = 0, events = 0;
    while (sent < 1024 && hit(world, unit, 0) == PDA_OK) sent++;
    CHECK_INT(sent, 1024 / (8 + 2 * 8));
    CHECK_INT(hit(world, unit, 0), PDA_INBOX_FULL);
    run_ticks(world, 1);
    pda_events(world, &events);
    CHECK_INT(events, 1 + sent);
    CHECK_OK(hit(world, unit, 0));
}

TEST(a_small_pool_drops_work_with_a_fault_and_recovers) {
    enum { UNITS = 100 };
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.max_entities = UNITS;
    def.pool_percent = 10;
    pda_world *world = test_world_from(test, &def);
    for (int i = 0; i < UNITS; i++) spawn(world, "Unit");
    for (int round = 0; round < 2; round++) {
        for (pda_entity unit = PDA_NONE; (unit = pda_next_entity(world, unit));) send_bare(world, unit, "defer");
        run_ticks(world, 1);
        CHECK_INT(count_faults(world, PDA_FAULT_POOL_FULL), UNITS - UNITS / 10);
        run_ticks(world, 10);
    }
}

static pda_world *stage_a_quarrel(Test *test, uint32_t max_events, pda_entity *low) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.max_events = max_events;
    pda_world *world = test_world_from(test, &def);
    *low = spawn(world, "Unit");
    pda_entity high = spawn(world, "Unit");
    run_ticks(world, 1);
    CHECK_OK(pda_send(world, high, ID(INPUT, "shout"), low, 1, PDA_NONE));
    CHECK_OK(hit(world, *low, 1));
    run_ticks(world, 1);
    return world;
}

TEST(events_come_by_wave_then_slot_and_overflow_loses_the_last) {
    pda_entity low;
    pda_world *roomy = stage_a_quarrel(test, 3, &low), *tight = stage_a_quarrel(test, 2, &low);
    size_t count = 0;
    const pda_event *events = pda_events(roomy, &count);
    REQUIRE(count == 3);
    for (size_t i = 0; i < count; i++) CHECK_INT(events[i].arguments[0], PDA_NUMBER(i + 1));
    CHECK(events[2].entity == low && events[2].sequence == 1 && events[2].tick == 1 && events[2].line == 1);
    CHECK_STRING(events[2].file, "test.xml");
    events = pda_events(tight, &count);
    REQUIRE(count == 2);
    CHECK(events[0].arguments[0] == PDA_NUMBER(1) && events[1].arguments[0] == PDA_NUMBER(2));
    CHECK(pda_events_overflowed(tight) && !pda_events_overflowed(roomy));
    CHECK_INT(pda_hash(tight), pda_hash(roomy));
    run_ticks(tight, 1);
    CHECK(!pda_events_overflowed(tight));
}

TEST(an_end_repeats_its_begin_and_frames_can_be_read_meanwhile) {
    pda_world *world = test_world(test, TABLES);
    pda_entity unit = spawn(world, "Unit");
    pda_push_def push = {sizeof push, true, PDA_TICKS(3), unit, &(pda_assignment){0, PDA_NUMBER(9)}, 1};
    CHECK_OK(pda_push(world, unit, ID(STATE, "Spell"), &push));
    run_ticks(world, 1);
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    REQUIRE(count == 2 && events[0].kind == PDA_EVENT_SPAWN && events[1].kind == PDA_EVENT_BEGIN);
    uint64_t instance = events[1].instance;
    run_ticks(world, 2);
    pda_frame_info frame;
    pda_value power = 0, stored = 0;
    CHECK_OK(pda_get_frame(world, unit, 1, &frame) | pda_get_variable(world, unit, 1, 0, &power));
    CHECK(frame.leaf == ID(STATE, "Spell.Windup") && frame.source == unit && frame.timed && !frame.base);
    CHECK(frame.time_left == PDA_TICKS(1) && frame.age == PDA_TICKS(2) && power == PDA_NUMBER(9));
    CHECK_OK(pda_get_base(world, unit, ID(ATTRIBUTE, "hp"), &stored));
    CHECK(get(world, unit, "hp") == PDA_NUMBER(15) && stored == PDA_NUMBER(10));
    run_ticks(world, 1);
    events = pda_events(world, &count);
    REQUIRE(count == 1);
    CHECK(events[0].kind == PDA_EVENT_END && events[0].instance == instance && events[0].reason == PDA_EXPIRED);
    CHECK_STRING(pda_text_string(pda_world_tables(world), events[0].arguments[0]), "chant");
}

TEST(display_data_holds_the_tables_own_numbers) {
    pda_world *world = test_world(test, TABLES);
    pda_info info;
    CHECK_OK(pda_describe(pda_world_tables(world), PDA_KIND_STATE, ID(STATE, "Spell"), &info));
    CHECK_STRING(info.name, "Unit.Spell");
    CHECK_CONTAINS(info.tooltip, "deals 5");
    CHECK_LACKS(info.tooltip, "{");
    CHECK_OK(pda_describe_member(pda_world_tables(world), PDA_KIND_INPUT, ID(INPUT, "hit"), 1, &info));
    CHECK(info.type == PDA_TYPE_ENUM + ID(ENUM, "School") && info.value == 1);
    CHECK_INT(pda_tick_rate(pda_world_tables(world)), 30);
}

static pda_explanation explain(pda_world *world, pda_entity entity, const char *input) {
    pda_explanation explanation;
    uint64_t hash = pda_hash(world);
    size_t before = 0, after = 0;
    pda_events(world, &before);
    CHECK_OK(pda_explain(world, entity, ID(INPUT, input), NULL, 0, PDA_NONE, &explanation));
    pda_events(world, &after);
    CHECK(pda_hash(world) == hash && before == after);
    return explanation;
}

TEST(explain_gives_the_reason_and_changes_nothing) {
    pda_world *world = test_world(test, TABLES);
    pda_entity unit = spawn(world, "Unit");
    CHECK(explain(world, unit, "cast").taken);
    CHECK_INT(explain(world, unit, "idle").why, PDA_WHY_UNHANDLED);
    send_bare(world, unit, "cast");
    run_ticks(world, 3);
    pda_explanation cooling = explain(world, unit, "cast");
    CHECK(!cooling.taken && cooling.buffered && cooling.why == PDA_WHY_COOLDOWN && cooling.state == ID(STATE, "Alive"));
    run_ticks(world, 1);
    pda_explanation poor = explain(world, unit, "cast");
    CHECK(poor.why == PDA_WHY_COST && poor.other == ID(ATTRIBUTE, "mana"));
    CHECK_OK(pda_set(world, unit, ID(ATTRIBUTE, "brave"), false));
    CHECK_INT(explain(world, unit, "cast").why, PDA_WHY_GUARD);
    CHECK_OK(pda_push(world, unit, ID(STATE, "Stunned"), NULL));
    run_ticks(world, 1);
    pda_explanation stunned = explain(world, unit, "cast");
    CHECK(stunned.why == PDA_WHY_BLOCKED && stunned.other == ID(STATE, "Stunned"));
}

static void meddle(void *user, const pda_step *step) {
    pda_world *world = user;
    if (step->kind != PDA_STEP_TAKEN) return;
    CHECK_INT(pda_tick(world), PDA_BUSY);
    CHECK_INT(hit(world, step->entity, 1), PDA_BUSY);
    CHECK_INT(pda_set(world, step->entity, 0, 0), PDA_BUSY);
    CHECK_INT(pda_spawn(world, 0, NULL, 0, &(pda_entity){0}), PDA_BUSY);
    CHECK_INT(pda_explain(world, step->entity, 1, NULL, 0, PDA_NONE, &(pda_explanation){0}), PDA_BUSY);
}

static int64_t draw_too_high(void *user, const pda_draw *draw) {
    (void)user;
    return draw->outcomes;
}

TEST(hooks_cannot_change_the_world_or_leave_a_draws_range) {
    pda_world *world = test_world(test, TABLES);
    pda_entity unit = spawn(world, "Unit");
    pda_set_trace(world, meddle, world);
    pda_set_draw(world, draw_too_high, NULL);
    send_bare(world, unit, "roll");
    run_ticks(world, 2);
    CHECK_INT(get(world, unit, "mana"), PDA_NUMBER(999999));
    CHECK_INT(get(world, unit, "hp"), PDA_NUMBER(10));
}

TEST(worlds_share_nothing_and_follow_their_seeds) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    pda_world *worlds[3];
    pda_entity units[3];
    for (int i = 0; i < 3; i++) {
        def.seed = i == 2;
        worlds[i] = test_world_from(test, &def);
        send_bare(worlds[i], units[i] = spawn(worlds[i], "Unit"), "roll");
    }
    run_ticks(worlds[0], 1);
    CHECK_INT(get(worlds[1], units[1], "mana"), PDA_NUMBER(5));
    run_ticks(worlds[1], 1);
    run_ticks(worlds[2], 1);
    CHECK_INT(pda_hash(worlds[0]), pda_hash(worlds[1]));
    CHECK(get(worlds[0], units[0], "mana") != get(worlds[2], units[2], "mana"));
}

TEST(bound_calls_reach_later_tables_by_name) {
    pda_world *world = test_world(test, TABLES),
              *later = test_world(test, "<tables><enum name='School' values='storm ice fire'/><input name='other'/>"
                                        "<input name='strike' was='hit'><param name='bonus' value='1'/><param "
                                        "name='school' type='School'/><param name='amount'/></input>"
                                        "<character name='Tree'/><character name='Unit'><attribute name='school' "
                                        "type='School'/><attribute name='life' was='hp'/>"
                                        "<on input='strike'><add var='life' value='-input.amount - input.bonus'/><set "
                                        "var='school' value='input.school'/></on>"
                                        "</character></tables>");
    const pda_tables *known = pda_world_tables(world);
    pda_id hp = ID(ATTRIBUTE, "hp"), school = ID(ATTRIBUTE, "school");
    pda_entity unit = PDA_NONE;
    CHECK_OK(pda_bound_spawn(later, known, ID(CHARACTER, "Unit"), &(pda_assignment){hp, PDA_NUMBER(9)}, 1, &unit));
    CHECK_OK(pda_bound_send(later, known, unit, ID(INPUT, "hit"), (pda_value[]){PDA_NUMBER(3), 0}, 2, PDA_NONE));
    run_ticks(later, 1);
    CHECK_INT(pda_bound_get(later, known, unit, hp), PDA_NUMBER(5));
    CHECK(get(later, unit, "school") == 2 && pda_bound_get(later, known, unit, school) == 0);
    CHECK_INT(pda_bound_send(later, known, unit, ID(INPUT, "cast"), NULL, 0, PDA_NONE), PDA_BAD_ID);
    CHECK_INT(pda_bound_push(later, known, unit, ID(STATE, "Spell"), NULL), PDA_BAD_ID);
    CHECK_INT(pda_bound_set_many(later, known, school, &unit, (pda_value[]){2}, 1), PDA_BAD_VALUE);
    CHECK_INT(pda_bound_send(NULL, known, unit, 0, NULL, 0, PDA_NONE), PDA_BAD_ARGUMENT);
    CHECK(pda_bound_push(NULL, known, unit, 1, NULL) != PDA_OK && pda_bound_get(NULL, known, unit, hp) == 0);
}

TEST(many_sends_are_made_together_or_not_at_all) {
    pda_world_def def = PDA_WORLD_DEF(test_tables(test, TABLES));
    def.inbox_bytes = 1024;
    pda_world *world = test_world_from(test, &def);
    pda_entity first = spawn(world, "Unit"), second = spawn(world, "Unit"), crowd[200];
    const pda_entity both[] = {first, second}, with_stale[] = {first, second + 1};
    const pda_id hits[] = {ID(INPUT, "hit"), ID(INPUT, "hit")}, shouts[] = {ID(INPUT, "shout"), ID(INPUT, "shout")};
    const pda_value blows[] = {PDA_NUMBER(1), 0, -PDA_NUMBER(2), 1, 0}, misschooled[] = {PDA_ONE, 0, PDA_ONE, 2};
    pda_id casts[COUNT_OF(crowd)];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) crowd[i] = first, casts[i] = ID(INPUT, "cast");

    CHECK_INT(pda_send_many(world, with_stale, shouts, 2, both, 2), PDA_STALE_ENTITY);
    CHECK_INT(pda_send_many(world, both, (pda_id[]){shouts[0], 99}, 2, both, 2), PDA_BAD_ID);
    CHECK_INT(pda_send_many(world, both, hits, 2, misschooled, 4), PDA_BAD_VALUE);
    CHECK_INT(pda_send_many(world, both, hits, 2, blows, 3), PDA_BAD_ARGUMENT);
    CHECK_INT(pda_send_many(world, both, hits, 2, blows, 5), PDA_BAD_ARGUMENT);
    CHECK_INT(pda_send_many(world, both, hits, 2, NULL, 4), PDA_BAD_ARGUMENT);
    CHECK_INT(pda_send_many(world, crowd, casts, COUNT_OF(crowd), NULL, 0), PDA_INBOX_FULL);
    CHECK_OK(pda_send_many(world, NULL, NULL, 0, NULL, 0));
    CHECK_OK(pda_send_many(world, both, hits, 2, blows, 4));
    run_ticks(world, 1);
    CHECK(get(world, first, "hp") == PDA_NUMBER(9) && get(world, first, "mana") == PDA_NUMBER(5));
    CHECK(get(world, second, "hp") == PDA_NUMBER(12) && get(world, second, "school") == 1);
}

TEST(a_push_and_a_question_reach_later_tables_by_name) {
    pda_world *world = test_world(test, TABLES),
              *later = test_world(test, "<tables><input name='strike' was='hit'><param name='amount'/></input>"
                                        "<character name='Unit'><on input='strike' when='input.amount > 2'/>"
                                        "<state name='Spell'><var name='range'/><var name='might' was='power'/></state>"
                                        "</character></tables>");
    const pda_tables *known = pda_world_tables(world);
    pda_entity unit = spawn(later, "Unit");
    pda_assignment power = {0, PDA_NUMBER(8)};
    const pda_push_def def = {.variables = &power, .variable_count = 1};
    CHECK_OK(pda_bound_push(later, known, unit, ID(STATE, "Spell"), &def));
    power.id = 1;
    CHECK_INT(pda_bound_push(later, known, unit, ID(STATE, "Spell"), &def), PDA_BAD_ID);
    run_ticks(later, 1);
    pda_value might = 0;
    CHECK_OK(pda_get_variable(later, unit, 0, 1, &might));
    CHECK_INT(might, PDA_NUMBER(8));
    for (int amount = 2; amount <= 3; amount++) {
        pda_explanation answer;
        CHECK_OK(pda_bound_explain(later, known, unit, ID(INPUT, "hit"), (pda_value[]){PDA_NUMBER(amount), 0}, 2,
                                   PDA_NONE, &answer));
        CHECK_INT(answer.taken, amount == 3);
    }
}
