#include "invariants.h"

#include <inttypes.h>

#include "bytecode/bytecode.h"
#include "pda/bytecode.h"
#include "scenario/player.h"

enum { MARK = 17777, EXPLAINED = 30 };

const char TOO_BUSY[] = "too many events";

/* Something that was opened and must be closed: a state that was entered, or an async action. */
typedef struct Opening {
    pda_entity entity;
    bool is_action;
    uint64_t which;
} Opening;

typedef struct Auditor {
    Arena *arena;
    pda_world *world;
    VEC(Opening) open;
    const char *broken;
    bool lost_events;
} Auditor;

static void require(Auditor *auditor, bool held, pda_entity entity, const char *promise) {
    if (held || auditor->broken) return;
    auditor->broken = arena_format(auditor->arena, "at %ut, in slot %u: %s", pda_tick_count(auditor->world) - 1,
                                   pda_slot(entity), promise);
}

static pda_id id_of(const Auditor *auditor, pda_kind kind, const char *name) {
    pda_id id = 0;
    return pda_find(pda_world_tables(auditor->world), kind, name, &id) == PDA_OK ? id : UINT32_MAX;
}

static Opening *find_open(Auditor *auditor, Opening wanted) {
    for (uint32_t i = 0; i < auditor->open.count; i++) {
        Opening *open = &auditor->open.items[i];
        if (open->entity == wanted.entity && open->is_action == wanted.is_action && open->which == wanted.which)
            return open;
    }
    return NULL;
}

static void close_one(Auditor *auditor, Opening opening) {
    Opening *open = find_open(auditor, opening);
    require(auditor, open, opening.entity, opening.is_action ? "an end has no begin" : "an exit has no enter");
    if (open) *open = auditor->open.items[--auditor->open.count];
}

static void require_all_closed(Auditor *auditor, pda_entity entity) {
    for (uint32_t i = 0; i < auditor->open.count; i++) {
        Opening open = auditor->open.items[i];
        if (open.entity != entity) continue;
        require(auditor, false, entity,
                open.is_action ? "a begin has no end"
                               : arena_format(auditor->arena, "enter %" PRIu64 " has no exit", open.which));
    }
}

static void audit_event(Auditor *auditor, const pda_event *event) {
    Opening action = {event->entity, true, event->instance};
    if (event->kind == PDA_EVENT_BEGIN) {
        require(auditor, !find_open(auditor, action), event->entity, "two running actions share an instance");
        PUSH(auditor->arena, auditor->open, action);
    }
    if (event->kind == PDA_EVENT_END) close_one(auditor, action);
    if (event->kind == PDA_EVENT_DESPAWN) require_all_closed(auditor, event->entity);
    if (event->kind != PDA_EVENT_ACTION) return;
    Opening state = {event->entity, false, (uint64_t)PDA_WHOLE(event->arguments[0])};
    if (event->id == id_of(auditor, PDA_KIND_ACTION, "entered")) PUSH(auditor->arena, auditor->open, state);
    if (event->id == id_of(auditor, PDA_KIND_ACTION, "exited")) close_one(auditor, state);
}

static pda_value read_attribute(Auditor *auditor, pda_entity entity, const char *name, bool base) {
    pda_value value = 0;
    pda_status status =
        (base ? pda_get_base : pda_get)(auditor->world, entity, id_of(auditor, PDA_KIND_ATTRIBUTE, name), &value);
    require(auditor, status == PDA_OK, entity, "an attribute cannot be read");
    return value;
}

static void audit_entity(Auditor *auditor, pda_entity entity) {
    bool pushed = false;
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(auditor->world, entity, i, &frame) == PDA_OK; i++) {
        require(auditor, !(frame.base && pushed), entity, "a base frame is above a pushed one");
        require(auditor, frame.stacks >= 1 && frame.stacks <= 3, entity, "a frame's stacks are out of range");
        pushed |= !frame.base;
    }
    pda_value hp = read_attribute(auditor, entity, "hp", false), top = read_attribute(auditor, entity, "top", false);
    require(auditor, hp == 0 || (hp > 0 && hp <= top), entity, "hp is outside its bounds");
    if (pushed) return;
    require(auditor, top == read_attribute(auditor, entity, "top", true), entity, "top is not back at its base");
    require(auditor, read_attribute(auditor, entity, "m0", false) == read_attribute(auditor, entity, "m0", true),
            entity, "m0 is not back at its base");
}

/* Gives a bit for each fault of the tick. */
static uint32_t audit_tick(Auditor *auditor) {
    size_t count = 0;
    uint32_t faults = 0;
    const pda_event *events = pda_events(auditor->world, &count);
    auditor->lost_events |= pda_events_overflowed(auditor->world);
    for (size_t i = 0; i < count; i++) {
        audit_event(auditor, &events[i]);
        if (events[i].kind == PDA_EVENT_FAULT) faults |= 1U << events[i].id;
    }
    pda_id being = id_of(auditor, PDA_KIND_CHARACTER, "Being");
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(auditor->world, entity));)
        if (pda_is(auditor->world, entity, being)) audit_entity(auditor, entity);
    return faults;
}

static void end_everything(Auditor *auditor) {
    pda_world *world = auditor->world;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) pda_remove(world, entity, "*");
    pda_tick(world);
    audit_tick(auditor);
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) pda_despawn(world, entity);
    pda_tick(world);
    audit_tick(auditor);
    require(auditor, !pda_next_entity(world, PDA_NONE), pda_next_entity(world, PDA_NONE), "it outlives its despawn");
    require(auditor, !auditor->open.count, PDA_NONE, "an empty world has something open");
}

static void ignore_step(void *user, const pda_step *step) {
    (void)user, (void)step;
}

static void explain_an_input(pda_world *world) {
    const pda_value arguments[] = {PDA_ONE, PDA_NONE};
    pda_explanation explanation;
    pda_id input = pda_tick_count(world) % pda_id_count(pda_world_tables(world), PDA_KIND_INPUT);
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));)
        pda_explain(world, entity, input, arguments, COUNT_OF(arguments), PDA_NONE, &explanation);
}

/* What became of the first input that carries MARK. */
typedef struct Fate {
    bool fell, decided, taken;
} Fate;

static void follow_marked_input(void *user, const pda_step *step) {
    Fate *fate = user;
    fate->fell |= step->kind == PDA_STEP_INPUT && step->arguments[0] == MARK + step->tick;
    if (!fate->fell || fate->decided || (step->kind != PDA_STEP_TAKEN && step->kind != PDA_STEP_UNTAKEN)) return;
    fate->decided = true;
    fate->taken = step->kind == PDA_STEP_TAKEN;
}

/* A pattern's fall would be mistaken for the input's, so tables with patterns are left out. */
static void try_explanations(Auditor *auditor, pda_world *world) {
    pda_entity entity = PDA_NONE;
    for (uint32_t round = 0; round < EXPLAINED && id_of(auditor, PDA_KIND_INPUT, "p0") == UINT32_MAX; round++) {
        const pda_value arguments[] = {MARK + pda_tick_count(world), PDA_NONE};
        pda_id input = round % pda_id_count(pda_world_tables(world), PDA_KIND_INPUT);
        pda_explanation explanation;
        Fate fate = {0};
        entity = pda_next_entity(world, entity);
        if (pda_explain(world, entity, input, arguments, COUNT_OF(arguments), PDA_NONE, &explanation) != PDA_OK)
            continue;
        pda_set_trace(world, follow_marked_input, &fate);
        pda_send(world, entity, input, arguments, COUNT_OF(arguments), PDA_NONE);
        pda_tick(world);
        pda_set_trace(world, NULL, NULL);
        require(auditor, explanation.taken == fate.taken, entity,
                arena_format(auditor->arena, "pda_explain is wrong of input %u, %u inputs after the scenario", input,
                             round));
    }
}

static const char *verdict(Auditor *auditor, Player *player) {
    if (player->stopped)
        auditor->broken = player->failures.items[player->failures.count - 1]->actual;
    else
        end_everything(auditor);
    player_close(player);
    return auditor->lost_events ? TOO_BUSY : auditor->broken;
}

static const char *check_in_roomy_world(Arena *arena, const Scenario *scenario, Text *faults) {
    FileBytes file = bytecode_file(arena, scenario->tables->bytecode);
    const pda_tables *loaded = NULL;
    if (pda_load_tables(file.bytes, file.size, NULL, &loaded) != PDA_OK) return "the verifier refuses the tables";
    Player player, observed;
    player_open(&player, arena, scenario, scenario->tables->bytecode);
    player_open(&observed, arena, scenario, loaded);
    pda_set_trace(observed.stage.world, ignore_step, NULL);
    Auditor auditor = {.arena = arena, .world = player.stage.world};
    for (uint32_t tick = 0; player_step(&player) && player_step(&observed); tick++) {
        uint32_t met = audit_tick(&auditor);
        for (uint32_t fault = 0; met >> fault; fault++)
            if (met >> fault & 1)
                text_format(faults, "at %ut expect fault %s\n", tick, pda_fault_name((pda_fault)fault));
        explain_an_input(observed.stage.world);
        require(&auditor, pda_hash(auditor.world) == pda_hash(observed.stage.world), PDA_NONE,
                "loading, tracing or explaining changes the world");
    }
    if (!observed.stopped) try_explanations(&auditor, observed.stage.world);
    player_close(&observed);
    pda_unload_tables(loaded);
    return verdict(&auditor, &player);
}

/* No fault may skip an exit or an end, so the same must hold where slots, messages and pools run out. */
static const char *check_in_cramped_world(Arena *arena, const Scenario *scenario) {
    Player player;
    player_open(&player, arena, scenario, scenario->tables->bytecode);
    pda_world_def *def = &player.stage.def;
    def->max_entities = 6;
    def->max_messages = 3;
    def->pool_percent = 30;
    pda_world_destroy(player.stage.world);
    if (pda_world_create(def, &player.stage.world) != PDA_OK) return "no cramped world";
    Auditor auditor = {.arena = arena, .world = player.stage.world};
    while (player_step(&player)) audit_tick(&auditor);
    const char *broken = verdict(&auditor, &player);
    return broken && broken != TOO_BUSY ? arena_format(arena, "in a cramped world, %s", broken) : broken;
}

const char *invariants_check(Arena *arena, const Scenario *scenario, Text *faults) {
    const char *broken = check_in_roomy_world(arena, scenario, faults);
    return broken ? broken : check_in_cramped_world(arena, scenario);
}
