/* A game as it was written against the first release. Frozen: later releases must compile and run it as it is, as C11
 * and as C++17. It prints the final hash, which the tests of the other languages must reach too. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pda/snapshot.h"
#include "sampler.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define MUST(call) EXPECT((call) == PDA_OK)

typedef struct Seen {
    int chants, begins, ends, spawns;
    uint64_t instance;
} Seen;

static void expect(bool holds, const char *text, int line) {
    if (holds) return;
    fprintf(stderr, "program.c:%d: %s\n", line, text);
    exit(EXIT_FAILURE);
}

static bool can_see(void *user, pda_entity other) {
    return other == *(const pda_entity *)user;
}

static void on_chant(void *user, const pda_event *event, pda_text words, sampler_School school, bool loud) {
    EXPECT(event->tick == 1 && words == pda_text_of("Fiat lüx") && school == SAMPLER_School_frost && loud);
    ((Seen *)user)->chants++;
}

static void begin_glow(void *user, const pda_event *event, pda_number size) {
    EXPECT(size == PDA_ONE * 3 / 2);
    ((Seen *)user)->instance = event->instance;
    ((Seen *)user)->begins++;
}

static void end_glow(void *user, const pda_event *event, pda_number size) {
    EXPECT(size == PDA_ONE * 3 / 2 && event->reason == PDA_EXPIRED && event->instance == ((Seen *)user)->instance);
    ((Seen *)user)->ends++;
}

static void spawned(void *user, const pda_event *event) {
    EXPECT(event->id == SAMPLER_CHARACTER_Mage);
    ((Seen *)user)->spawns++;
}

static void step(pda_world *world, Seen *seen) {
    static sampler_handlers handlers;
    handlers.on_chant = on_chant;
    handlers.begin_glow = begin_glow;
    handlers.end_glow = end_glow;
    handlers.spawned = spawned;
    MUST(pda_tick(world));
    sampler_dispatch(world, &handlers, seen);
}

static void look(pda_world *world, pda_entity mage, pda_entity target) {
    EXPECT(sampler_get_mana(world, mage) == PDA_NUMBER(10) - SAMPLER_CONST_bolt_cost);
    EXPECT(sampler_get_last(world, mage) == SAMPLER_School_frost && sampler_get_hp(world, target) == PDA_NUMBER(4));
    EXPECT(sampler_is(world, mage, SAMPLER_CHARACTER_Mage) &&
           sampler_in_state(world, mage, SAMPLER_STATE_Mage_Glowing));
    pda_cooldown_info wand;
    MUST(sampler_cooldown(world, mage, SAMPLER_COOLDOWN_wand, &wand));
    EXPECT(wand.charges == 0 && wand.max_charges == 1 && wand.time == PDA_TICKS(10));
    pda_frame_info frame;
    MUST(pda_get_frame(world, mage, 1, &frame));
    EXPECT(frame.state == SAMPLER_STATE_Mage_Glowing && frame.timed && !frame.base);
    pda_id id;
    pda_info info;
    MUST(pda_find(&sampler_tables, PDA_KIND_INPUT, "cast", &id));
    MUST(pda_describe_member(&sampler_tables, PDA_KIND_INPUT, id, 2, &info));
    EXPECT(id == SAMPLER_INPUT_cast && strcmp(info.name, "power") == 0 && info.value == PDA_NUMBER(4));
}

static void despawn_and_restore(pda_world *world, pda_entity entity, Seen *seen) {
    static char save[4096];
    size_t size;
    MUST(pda_save(world, save, sizeof save, &size));
    MUST(pda_despawn(world, entity));
    step(world, seen);
    EXPECT(sampler_send_hurt(world, entity, PDA_ONE) == PDA_STALE_ENTITY);
    MUST(pda_restore(world, save, size, NULL));
    EXPECT(pda_exists(world, entity));
}

int main(void) {
    static Seen seen;
    static sampler_queries queries;
    static pda_entity mage, target;
    queries.can_see = can_see;
    queries.user = &target;
    pda_world_def def = PDA_WORLD_DEF(&sampler_tables);
    def.seed = 7;
    def.query = sampler_answer;
    def.query_user = &queries;
    pda_world *world;
    MUST(pda_world_create(&def, &world));
    MUST(sampler_spawn(world, SAMPLER_CHARACTER_Mage, NULL, 0, &mage));
    MUST(sampler_spawn(world, SAMPLER_CHARACTER_Mage, NULL, 0, &target));
    MUST(sampler_set_hp(world, target, PDA_NUMBER(8)));

    MUST(sampler_send_cast(world, mage, mage, SAMPLER_School_fire, PDA_ONE, false));
    step(world, &seen);
    MUST(sampler_send_cast(world, mage, target, SAMPLER_School_frost, PDA_NUMBER(4), true));
    step(world, &seen);
    look(world, mage, target);
    while (pda_tick_count(world) < 6) step(world, &seen);
    EXPECT(seen.chants == 1 && seen.begins == 1 && seen.ends == 1 && seen.spawns == 2);
    despawn_and_restore(world, target, &seen);
    printf("%016" PRIx64 "\n", pda_hash(world));
    pda_world_destroy(world);
    return EXIT_SUCCESS;
}
