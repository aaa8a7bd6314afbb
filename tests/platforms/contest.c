#include "contest.h"

#include "battle.h"
#include "pda/snapshot.h"

enum { HEROES = 20, TICKS = 7200, FIELD_METRES = 24, SLOTS_A_HERO = 4 };
enum { HEAP_WORDS = 1 << 20, MOST_SAVE_BYTES = 1 << 18 };

static uint64_t heap[HEAP_WORDS], hash, event_hash;
static uint8_t save[MOST_SAVE_BYTES];
static size_t heap_used, save_size;
static uint32_t event_count;
static pda_status first_error;

static void *allocate(void *user, size_t size) {
    (void)user;
    size_t words = (size + sizeof *heap - 1) / sizeof *heap;
    if (words > HEAP_WORDS - heap_used) return NULL;
    heap_used += words;
    return &heap[heap_used - words];
}

static void release(void *user, void *memory, size_t size) {
    (void)user, (void)memory, (void)size;
}

static void must(pda_status status) {
    if (!first_error) first_error = status;
}

static pda_world *create(void) {
    pda_world_def def = PDA_WORLD_DEF(&battle_tables);
    def.max_entities = SLOTS_A_HERO * HEROES;
    def.seed = UINT64_C(0x8000000000000001);
    def.allocator = (pda_allocator){allocate, release, NULL};
    pda_world *world = NULL;
    must(pda_world_create(&def, &world));
    return world;
}

static void muster(pda_world *world) {
    static const pda_id kinds[] = {BATTLE_CHARACTER_Cindermage, BATTLE_CHARACTER_Rimebow,    BATTLE_CHARACTER_Doomaxe,
                                   BATTLE_CHARACTER_Voltwitch,  BATTLE_CHARACTER_Gloamstep,  BATTLE_CHARACTER_Bonepiper,
                                   BATTLE_CHARACTER_Mirrorjack, BATTLE_CHARACTER_Dawnwarden, BATTLE_CHARACTER_Ironheron,
                                   BATTLE_CHARACTER_Boltwright};
    for (int i = 0; i < HEROES; i++) {
        const pda_assignment place[] = {{BATTLE_ATTRIBUTE_team, PDA_NUMBER(1 + i % 2)},
                                        {BATTLE_ATTRIBUTE_x, PDA_NUMBER(i * 7 % FIELD_METRES - FIELD_METRES / 2)},
                                        {BATTLE_ATTRIBUTE_y, PDA_NUMBER(i * 11 % FIELD_METRES - FIELD_METRES / 2)}};
        pda_entity hero = PDA_NONE;
        must(battle_spawn(world, kinds[i / 2], place, sizeof place / sizeof *place, &hero));
        must(battle_push(world, hero, BATTLE_STATE_Bot, NULL));
    }
}

static void mix(uint64_t word) {
    event_hash = (event_hash ^ word ^ event_hash >> 32) * UINT64_C(0x100000001b3);
}

/* Ids and handles are left out, as a release may number them differently. */
static void note_event(const pda_event *event) {
    pda_info info;
    event_count++;
    mix(event->tick);
    mix(pda_slot(event->entity));
    mix(event->kind);
    if (event->kind > PDA_EVENT_END) return;
    must(pda_describe(&battle_tables, PDA_KIND_ACTION, event->id, &info));
    mix((uint64_t)pda_text_of(info.name));
    for (uint32_t i = 0; i < info.member_count; i++) {
        pda_info parameter;
        must(pda_describe_member(&battle_tables, PDA_KIND_ACTION, event->id, i, &parameter));
        if (parameter.type != PDA_TYPE_STATE && parameter.type != PDA_TYPE_ENTITY) mix((uint64_t)event->arguments[i]);
    }
}

static void fight(pda_world *world, uint32_t until) {
    while (!first_error && pda_tick_count(world) < until) {
        must(pda_tick(world));
        size_t count = 0;
        const pda_event *events = pda_events(world, &count);
        for (size_t i = 0; i < count; i++) note_event(&events[i]);
    }
}

/* The second half is played in another world, so that reading a save is tried as well as writing one. */
const char *contest_play(void) {
    pda_world *first = create(), *second = create();
    muster(first);
    fight(first, TICKS / 2);
    must(pda_save(first, save, sizeof save, &save_size));
    if (!first_error) must(pda_restore(second, save, save_size, &(pda_restore_def){.strict = true}));
    fight(second, TICKS);
    must(pda_save(second, save, sizeof save, &save_size));
    if (first_error) return pda_status_message(first_error);
    hash = pda_hash(second);
    return NULL;
}

uint64_t contest_hash(void) {
    return hash;
}

uint64_t contest_event_hash(void) {
    return event_hash;
}

uint32_t contest_event_count(void) {
    return event_count;
}

const uint8_t *contest_save(void) {
    return save;
}

size_t contest_save_size(void) {
    return save_size;
}
