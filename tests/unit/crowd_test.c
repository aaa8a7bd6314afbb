/* A crowd takes ways through the engine that a scenario never does: its calls are sifted in batches, shared among
 * workers, and fetched ahead. With each of the tests' tables, it must end where one that is taken call by call does. */
#include <glob.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "harness.h"
#include "pda/debug.h"
#include "pda/history.h"

enum { TICKS = 8, CALLS = 1200, MOST_ARGUMENTS = 30, MESSAGES = 1000, EVENTS = 1 << 15 };

typedef struct Calls {
    pda_entity entities[CALLS];
    pda_id inputs[CALLS];
    pda_value arguments[CALLS * MOST_ARGUMENTS];
    size_t count, argument_count;
} Calls;

typedef struct Crowd {
    pda_world *plain, *quick;
    uint64_t dice;
    Calls calls;
} Crowd;

/* Workers that take turns, the last first. */
static void *run_backwards(void *user, pda_task_fn *task, uint32_t count, void *job) {
    (void)user;
    for (; count; count--) task(count - 1, count, job);
    return NULL;
}

static void await_nothing(void *user, void *handle) {
    (void)user, (void)handle;
}

/* A traced world takes its calls one by one. */
static void ignore_step(void *user, const pda_step *step) {
    (void)user, (void)step;
}

static pda_entity anyone(Crowd *crowd, uint32_t population) {
    pda_entity after = (pda_entity)(test_random(&crowd->dice) % population),
               found = pda_next_entity(crowd->plain, after);
    return found ? found : pda_next_entity(crowd->plain, PDA_NONE);
}

/* The plain world gets it at once, and the other when all are known. */
static void invent_call(Crowd *crowd, uint32_t population) {
    const pda_tables *tables = pda_world_tables(crowd->plain);
    Calls *calls = &crowd->calls;
    pda_value *arguments = calls->arguments + calls->argument_count;
    pda_entity entity = anyone(crowd, population);
    pda_id input = (pda_id)(test_random(&crowd->dice) % pda_id_count(tables, PDA_KIND_INPUT));
    pda_info info, parameter;
    pda_describe(tables, PDA_KIND_INPUT, input, &info);
    for (uint32_t i = 0; i < info.member_count; i++) {
        pda_describe_member(tables, PDA_KIND_INPUT, input, i, &parameter);
        arguments[i] = parameter.type == PDA_TYPE_ENTITY ? anyone(crowd, population)
                       : parameter.type <= PDA_TYPE_TIME ? PDA_NUMBER(test_random(&crowd->dice) % 5)
                                                         : 0;
    }
    if (pda_send(crowd->plain, entity, input, arguments, info.member_count, PDA_NONE) != PDA_OK) return;
    calls->entities[calls->count] = entity;
    calls->inputs[calls->count++] = input;
    calls->argument_count += info.member_count;
}

static uint64_t digest_of(pda_world *world) {
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    uint64_t digest = pda_hash(world);
    for (const pda_event *event = events; event < events + count; event++)
        digest = test_random(&digest) + (uint64_t)event->entity * 31 + (uint64_t)event->id * 8 + event->kind;
    return digest;
}

static bool tick_alike(Crowd *crowd, uint32_t population) {
    Calls *calls = &crowd->calls;
    calls->count = calls->argument_count = 0;
    for (int i = 0; i < CALLS; i++) invent_call(crowd, population);
    CHECK_OK(pda_send_many(crowd->quick, calls->entities, calls->inputs, calls->count, calls->arguments,
                           calls->argument_count));
    pda_entity leaver = anyone(crowd, population);
    CHECK_INT(pda_despawn(crowd->quick, leaver), pda_despawn(crowd->plain, leaver));
    CHECK(pda_tick(crowd->plain) == PDA_OK && pda_tick(crowd->quick) == PDA_OK);
    CHECK(!pda_events_overflowed(crowd->plain));
    return digest_of(crowd->plain) == digest_of(crowd->quick);
}

static void muster(Crowd *crowd, const pda_tables *tables, uint32_t population, uint32_t workers) {
    pda_world_def def = PDA_WORLD_DEF(tables);
    def.max_entities = population + population / 8;
    def.max_messages = MESSAGES;
    def.max_events = EVENTS;
    def.inbox_bytes = 2 * CALLS * MOST_ARGUMENTS * (uint32_t)sizeof(pda_value);
    REQUIRE(pda_world_create(&def, &crowd->plain) == PDA_OK);
    def.tasks = (pda_tasks){workers, run_backwards, await_nothing, NULL};
    REQUIRE(pda_world_create(&def, &crowd->quick) == PDA_OK);
    pda_set_trace(crowd->plain, ignore_step, NULL);
    for (uint32_t i = 0; i < population; i++) {
        pda_id character = i % pda_id_count(tables, PDA_KIND_CHARACTER);
        CHECK_INT(pda_spawn(crowd->quick, character, NULL, 0, NULL), pda_spawn(crowd->plain, character, NULL, 0, NULL));
    }
}

/* Gives whether the file held tables to play. */
static bool compare_ways(Test *test, const char *path, uint32_t population, uint32_t workers) {
    Diagnostics diagnostics = {.arena = test->arena};
    const Model *model = check_file(&diagnostics, path, &(ParseOptions){.library = "tables/common"});
    const pda_tables *tables = model ? bytecode_tables(lower(model)) : NULL;
    if (!pda_id_count(tables, PDA_KIND_CHARACTER) || !pda_id_count(tables, PDA_KIND_INPUT)) return false;
    static Crowd crowd;
    crowd.dice = population;
    muster(&crowd, tables, population, workers);
    pda_history *history = NULL;
    uint64_t first_hash = pda_hash(crowd.quick);
    CHECK_OK(pda_history_create(crowd.quick, NULL, &history));
    for (int tick = 0; tick < TICKS; tick++) {
        if (!CHECK_THAT(tick_alike(&crowd, population), "%s: the two differ on tick %d", path, tick)) break;
        CHECK_OK(pda_history_record(history));
    }
    CHECK_OK(pda_history_rewind(history, 0));
    CHECK_THAT(pda_hash(crowd.quick) == first_hash, "%s: a rewind misses a change", path);
    pda_history_destroy(history);
    pda_world_destroy(crowd.plain);
    pda_world_destroy(crowd.quick);
    return true;
}

TEST(a_crowd_that_fits_the_cache) {
    glob_t paths;
    uint32_t played = 0;
    REQUIRE(glob("tests/cases/*/*.xml", 0, NULL, &paths) == 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) played += compare_ways(test, paths.gl_pathv[i], 200, 1);
    CHECK(played > paths.gl_pathc / 2);
    globfree(&paths);
}

TEST(crowds_that_do_not_on_several_workers) {
    CHECK(compare_ways(test, "tests/bench/w1.xml", 30000, 3));
    CHECK(compare_ways(test, "tests/net/skirmish.xml", 5000, 2));
    CHECK(compare_ways(test, "tables/trio.xml", 1100, 3));
}
