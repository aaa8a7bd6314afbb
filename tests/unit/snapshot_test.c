/* Saves under the same tables and under edited ones, reloads, and one entity moved between worlds. */
#include <string.h>

#include "base/text.h"
#include "harness.h"
#include "pda/debug.h"
#include "pda/snapshot.h"

#define DECLARATIONS "<tables><input name='hit'/><action name='glow' async='true'/>"

static const char BEFORE[] = DECLARATIONS
    "<enum name='Mood' values='calm angry'/>"
    "<character name='Imp' initial='Alive'>"
    "  <attribute name='hp' value='100'/><attribute name='luck' value='3'/><attribute name='friend' type='entity'/>"
    "  <attribute name='mood' value='Mood.angry'/>"
    "  <state name='Alive'><on input='hit' push='Burning'/></state>"
    "  <state name='Burning' duration='10t'><var name='dose' value='2'/>"
    "    <enter><do action='glow'/></enter><on every='3t'><add var='hp' value='-dose'/></on></state>"
    "</character></tables>";

static const char RENAMED[] = DECLARATIONS
    "<enum name='Mood' values='sly angry calm'/>"
    "<character name='Devil' was='Imp' initial='Alive Winged'>"
    "  <attribute name='mood' type='Mood'/><attribute name='friend' type='entity'/><attribute name='luck'/>"
    "  <attribute name='mana' value='health / 2'/><attribute name='health' was='hp'/><attribute name='flaps'/>"
    "  <state name='Winged'><enter><set var='flaps' value='1'/></enter></state>"
    "  <state name='Alive'><on every='2t'><add var='mana' value='1'/></on></state>"
    "  <state name='Ablaze' was='Burning' duration='10t'><var name='heat' was='dose'/>"
    "    <enter><do action='glow'/></enter><on every='3t'><add var='health' value='-heat'/></on></state>"
    "</character></tables>";

static const char CUT[] = DECLARATIONS
    "<character name='Imp' initial='Alive'><attribute name='hp'/><state name='Alive'/></character></tables>";

typedef struct Bytes {
    char *bytes;
    size_t size;
} Bytes;

static void run_ticks(pda_world *world, int count) {
    while (count--) pda_tick(world);
}

/* An imp that has burned for four ticks. */
static pda_entity kindle(pda_world *world) {
    pda_entity imp = PDA_NONE;
    CHECK_OK(pda_spawn(world, 0, NULL, 0, &imp));
    CHECK_OK(pda_send(world, imp, 0, NULL, 0, PDA_NONE));
    run_ticks(world, 5);
    return imp;
}

static Bytes save(Test *test, pda_world *world, pda_entity only) {
    Bytes saved = {.bytes = arena_alloc(test->arena, 4096)};
    CHECK_OK(only ? pda_export(world, only, saved.bytes, 4096, &saved.size)
                  : pda_save(world, saved.bytes, 4096, &saved.size));
    return saved;
}

static pda_value get(pda_world *world, pda_entity entity, const char *name) {
    pda_value value = 0;
    CHECK_OK(pda_get(world, entity, test_id(world, PDA_KIND_ATTRIBUTE, name), &value));
    return value;
}

static void note_loss(void *user, const pda_loss *loss) {
    text_format(user, "%s %s %s; ", loss->what, loss->name, loss->outcome);
}

static const pda_event *find_event(const pda_world *world, pda_event_kind kind) {
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == kind) return &events[i];
    return NULL;
}

TEST(a_restore_goes_back_in_time) {
    pda_world *world = test_world(test, BEFORE);
    pda_entity imp = kindle(world);
    Bytes saved = save(test, world, PDA_NONE);
    run_ticks(world, 20);
    uint64_t later = pda_hash(world);
    pda_entity other = kindle(world);
    CHECK_OK(pda_restore(world, saved.bytes, saved.size, NULL));
    CHECK_INT(pda_tick_count(world), 5);
    CHECK_INT(get(world, imp, "hp"), PDA_NUMBER(98));
    CHECK(!pda_exists(world, other));
    run_ticks(world, 20);
    CHECK_INT(pda_hash(world), later);
}

TEST(a_small_buffer_learns_the_size) {
    pda_world *world = test_world(test, BEFORE);
    kindle(world);
    size_t size = 0;
    char few[10];
    CHECK_INT(pda_save(world, few, sizeof few, &size), PDA_NO_ROOM);
    CHECK_INT(size, save(test, world, PDA_NONE).size);
}

TEST(every_cut_and_every_changed_byte_is_refused_and_changes_nothing) {
    pda_world *world = test_world(test, BEFORE);
    kindle(world);
    Bytes saved = save(test, world, PDA_NONE);
    run_ticks(world, 2);
    uint64_t hash = pda_hash(world);
    for (size_t i = 0; i < saved.size; i++) {
        CHECK_INT(pda_restore(world, saved.bytes, i, NULL), PDA_DAMAGED);
        saved.bytes[i] ^= 2;
        CHECK_INT(pda_restore(world, saved.bytes, saved.size, NULL), i == 4 ? PDA_TOO_NEW : PDA_DAMAGED);
        saved.bytes[i] ^= 2;
    }
    CHECK_INT(pda_hash(world), hash);
}

TEST(a_save_with_too_many_entities_is_refused) {
    pda_world *world = test_world(test, BEFORE);
    kindle(world);
    kindle(world);
    Bytes saved = save(test, world, PDA_NONE);
    pda_world_def def = PDA_WORLD_DEF(pda_world_tables(world));
    def.max_entities = 1;
    pda_world *small = test_world_from(test, &def);
    CHECK_INT(pda_restore(small, saved.bytes, saved.size, NULL), PDA_TOO_LARGE);
    CHECK_INT(pda_next_entity(small, PDA_NONE), PDA_NONE);
}

TEST(a_stale_handle_stays_stale_after_a_restore) {
    pda_world *world = test_world(test, BEFORE), *other = test_world(test, BEFORE);
    pda_entity gone = kindle(world);
    pda_despawn(world, gone);
    pda_tick(world);
    Bytes saved = save(test, world, PDA_NONE);
    CHECK_OK(pda_restore(other, saved.bytes, saved.size, NULL));
    CHECK_INT(kindle(other), kindle(world));
    CHECK(!pda_exists(other, gone));
}

TEST(renamed_and_new_things_are_carried_over_without_loss) {
    pda_world *old = test_world(test, BEFORE), *world = test_world(test, RENAMED);
    pda_entity imp = kindle(old);
    Bytes saved = save(test, old, PDA_NONE);
    REQUIRE(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.strict = true}) == PDA_OK);
    CHECK_INT(get(world, imp, "health"), PDA_NUMBER(98));
    CHECK_INT(get(world, imp, "mana"), PDA_NUMBER(49));
    CHECK_INT(get(world, imp, "mood"), 1);
    run_ticks(world, 2);
    CHECK_INT(get(world, imp, "health"), PDA_NUMBER(96));
    CHECK_INT(get(world, imp, "mana"), PDA_NUMBER(50));
    CHECK_INT(get(world, imp, "flaps"), PDA_ONE);
    run_ticks(world, 4);
    REQUIRE(find_event(world, PDA_EVENT_END));
    CHECK_INT(find_event(world, PDA_EVENT_END)->reason, PDA_EXPIRED);
}

TEST(what_is_gone_is_reported_and_its_action_still_ends_once) {
    pda_world *old = test_world(test, BEFORE), *world = test_world(test, CUT);
    kindle(old);
    Bytes saved = save(test, old, PDA_NONE);
    Text losses = {.arena = test->arena};
    CHECK_INT(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.strict = true}), PDA_WOULD_LOSE);
    CHECK_INT(pda_tick_count(world), 0);
    CHECK_OK(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.lost = note_loss, .user = &losses}));
    CHECK_CONTAINS(text_string(&losses), "attribute luck is dropped");
    CHECK_CONTAINS(text_string(&losses), "frame Imp.Burning is dropped");
    pda_tick(world);
    REQUIRE(find_event(world, PDA_EVENT_END));
    CHECK_INT(find_event(world, PDA_EVENT_END)->reason, PDA_REMOVED);
    pda_tick(world);
    CHECK(!find_event(world, PDA_EVENT_END));
}

static const char *scripted(Test *test, const char *steps) {
    return arena_format(test->arena,
                        "<tables><character name='C' initial='S'><attribute name='n'/><state name='S'>"
                        "<run>%s</run></state></character></tables>",
                        steps);
}

TEST(a_retuned_script_goes_on_and_a_reshaped_one_starts_again) {
    pda_world_def def = PDA_WORLD_DEF(
        test_tables(test, scripted(test, "<add var='n' value='1'/><wait for='5t'/><add var='n' value='10'/>")));
    pda_world *world = NULL;
    pda_entity entity = PDA_NONE;
    REQUIRE(pda_world_create(&def, &world) == PDA_OK);
    pda_spawn(world, 0, NULL, 0, &entity);
    run_ticks(world, 3);
    CHECK_OK(pda_reload(
        &world, test_tables(test, scripted(test, "<add var='n' value='1'/><wait for='9t'/><add var='n' value='20'/>")),
        NULL));
    run_ticks(world, 3);
    CHECK_INT(get(world, entity, "n"), PDA_NUMBER(21));
    CHECK_OK(pda_reload(
        &world, test_tables(test, scripted(test, "<add var='n' value='100'/><wait for='1t'/><wait for='1t'/>")), NULL));
    run_ticks(world, 5);
    CHECK_INT(get(world, entity, "n"), PDA_NUMBER(121));
    pda_despawn(world, entity);
    CHECK_INT(pda_reload(&world, def.tables, NULL), PDA_CALLS_WAITING);
    pda_world_destroy(world);
}

static pda_entity map_to_user(void *user, pda_entity saved) {
    (void)saved;
    return *(const pda_entity *)user;
}

TEST(an_imported_entity_keeps_its_times_and_has_its_handles_mapped) {
    pda_world *home = test_world(test, BEFORE), *abroad = test_world(test, BEFORE);
    pda_entity friend = kindle(home), imp = kindle(home), local = kindle(abroad), moved = PDA_NONE;
    pda_set(home, imp, test_id(home, PDA_KIND_ATTRIBUTE, "friend"), friend);
    Bytes saved = save(test, home, imp);
    run_ticks(abroad, 100);
    CHECK_INT(pda_restore(abroad, saved.bytes, saved.size, NULL), PDA_DAMAGED);
    CHECK_OK(
        pda_import(abroad, saved.bytes, saved.size, &(pda_restore_def){.map = map_to_user, .user = &local}, &moved));
    CHECK_INT(get(abroad, moved, "friend"), local);
    pda_tick(abroad);
    REQUIRE(find_event(abroad, PDA_EVENT_SPAWN) && find_event(abroad, PDA_EVENT_BEGIN));
    uint64_t instance = find_event(abroad, PDA_EVENT_BEGIN)->instance;
    run_ticks(abroad, 5);
    REQUIRE(find_event(abroad, PDA_EVENT_END));
    CHECK_INT(find_event(abroad, PDA_EVENT_END)->instance, instance);
    CHECK_INT(get(abroad, moved, "hp"), PDA_NUMBER(94));
    CHECK_OK(pda_import(abroad, saved.bytes, saved.size, NULL, &moved));
    CHECK_INT(get(abroad, moved, "friend"), PDA_NONE);
}

TEST(a_refused_import_takes_no_slot) {
    pda_world *home = test_world(test, BEFORE), *abroad = test_world(test, CUT);
    pda_entity imp = kindle(home), moved = PDA_NONE;
    Bytes saved = save(test, home, imp);
    CHECK_INT(pda_import(abroad, saved.bytes, saved.size, &(pda_restore_def){.strict = true}, &moved), PDA_WOULD_LOSE);
    CHECK_OK(pda_spawn(abroad, 0, NULL, 0, &moved));
    CHECK_INT(moved, imp);
}

static void note_fact(void *user, pda_entity entity, const char *field, const char *value) {
    text_format(user, "%u %s = %s\n", pda_slot(entity), field, value);
}

TEST(a_save_can_be_read_without_its_tables) {
    pda_world *world = test_world(test, BEFORE);
    kindle(world);
    Bytes saved = save(test, world, PDA_NONE);
    Text facts = {.arena = test->arena};
    CHECK_OK(pda_list_snapshot(saved.bytes, saved.size, NULL, note_fact, &facts));
    CHECK_CONTAINS(text_string(&facts), "0 hp = 98\n");
    CHECK_CONTAINS(text_string(&facts), "0 mood = angry\n");
    CHECK_CONTAINS(text_string(&facts), "0 frame 2.time_left = 6\n");
    CHECK_CONTAINS(text_string(&facts), "0 Imp.Burning#2.dose = 2\n");
}

TEST(a_timer_that_may_have_taken_anothers_place_is_a_loss) {
    static const char FORMAT[] =
        "<tables><character name='C' initial='S'><state name='S'>%s<on every='9t'/></state></character></tables>";
    pda_world *one = test_world(test, arena_format(test->arena, FORMAT, ""));
    pda_world *two = test_world(test, arena_format(test->arena, FORMAT, "<on every='2t'/>"));
    pda_spawn(one, 0, NULL, 0, NULL);
    pda_spawn(two, 0, NULL, 0, NULL);
    pda_tick(one);
    pda_tick(two);
    Bytes fewer = save(test, one, PDA_NONE), more = save(test, two, PDA_NONE);
    CHECK_INT(pda_restore(two, fewer.bytes, fewer.size, &(pda_restore_def){.strict = true}), PDA_WOULD_LOSE);
    CHECK_INT(pda_restore(one, more.bytes, more.size, &(pda_restore_def){.strict = true}), PDA_WOULD_LOSE);
}

TEST(work_that_waited_for_what_is_gone_is_reported) {
    pda_world *old = test_world(test, test_read(test, "tests/compat/save-1/tables.xml"));
    pda_world *world = test_world(test, "<tables><character name='Keeper' initial='Alive'><state name='Alive'/>"
                                        "</character></tables>");
    pda_entity keeper = PDA_NONE;
    CHECK_OK(pda_spawn(old, 0, NULL, 0, &keeper));
    CHECK_OK(pda_send(old, keeper, test_id(old, PDA_KIND_INPUT, "go"), NULL, 0, PDA_NONE));
    run_ticks(old, 1);
    CHECK_OK(pda_send(old, keeper, test_id(old, PDA_KIND_INPUT, "late"), (pda_value[]){PDA_ONE}, 1, PDA_NONE));
    run_ticks(old, 1);
    Bytes saved = save(test, old, PDA_NONE);
    Text losses = {.arena = test->arena};
    CHECK_OK(pda_restore(world, saved.bytes, saved.size, &(pda_restore_def){.lost = note_loss, .user = &losses}));
    CHECK_CONTAINS(text_string(&losses), "delayed send tap is dropped");
    CHECK_CONTAINS(text_string(&losses), "waiting push Keeper.Queued is dropped");
    CHECK_CONTAINS(text_string(&losses), "request late is dropped");
    CHECK_CONTAINS(text_string(&losses), "progress of double is dropped");
    CHECK_CONTAINS(text_string(&losses), "async action glow ends here, with no event");
    run_ticks(world, 30);
    CHECK(pda_in_state(world, keeper, test_id(world, PDA_KIND_STATE, "Alive")) && !find_event(world, PDA_EVENT_FAULT));
}
