/* A short game on any tables, through all that a game may call. It asks only that each call returns. */
#pragma once
#include "pda/debug.h"
#include "pda/delta.h"
#include "pda/snapshot.h"

enum { EXERCISE_ENTITIES = 6, EXERCISE_MESSAGES = 16, EXERCISE_TICKS = 12, EXERCISE_IDS = 24, EXERCISE_ARGUMENTS = 32 };

static inline pda_id ids_to_try(const pda_world *world, pda_kind kind) {
    return (pda_id)pda_min(pda_id_count(pda_world_tables(world), kind), EXERCISE_IDS);
}

static inline void send_input(pda_world *world, pda_entity entity, pda_id input) {
    pda_entity other = pda_next_entity(world, entity);
    pda_value arguments[EXERCISE_ARGUMENTS];
    pda_info info, member;
    pda_explanation explanation;
    pda_describe(pda_world_tables(world), PDA_KIND_INPUT, input, &info);
    for (uint32_t i = 0; i < info.member_count; i++) {
        pda_describe_member(pda_world_tables(world), PDA_KIND_INPUT, input, i, &member);
        arguments[i] = member.type == PDA_TYPE_ENTITY ? other : member.type <= PDA_TYPE_TIME ? PDA_NUMBER(2) : 0;
    }
    if (pda_tick_count(world) == 2)
        pda_explain(world, entity, input, arguments, info.member_count, other, &explanation);
    pda_send(world, entity, input, arguments, info.member_count, input % 2 ? other : PDA_NONE);
}

/* Each tick has other inputs, so that each meets the states that the others lead to. */
static inline void make_calls(pda_world *world, pda_entity entity) {
    uint32_t turn = pda_tick_count(world) + pda_slot(entity);
    for (pda_id input = 0; input < ids_to_try(world, PDA_KIND_INPUT); input++)
        if ((input + turn) % 3 == 0) send_input(world, entity, input);
    pda_push(world, entity, turn % ids_to_try(world, PDA_KIND_STATE),
             &(pda_push_def){.timed = turn % 2, .duration = PDA_TICKS(2)});
    if (turn == EXERCISE_TICKS) pda_despawn(world, entity);
}

static inline void read_entity(pda_world *world, pda_entity entity) {
    pda_value value;
    const pda_value *items;
    size_t count;
    pda_frame_info frame;
    pda_cooldown_info cooldown;
    for (pda_id id = 0; id < ids_to_try(world, PDA_KIND_ATTRIBUTE); id++) {
        if (pda_get(world, entity, id, &value) == PDA_OK) pda_set(world, entity, id, value);
        if (pda_get_list(world, entity, id, &items, &count) == PDA_OK && count) pda_exists(world, items[count - 1]);
    }
    for (pda_id id = 0; id < ids_to_try(world, PDA_KIND_COOLDOWN); id++) pda_get_cooldown(world, entity, id, &cooldown);
    for (uint32_t index = 0; pda_get_frame(world, entity, index, &frame) == PDA_OK; index++)
        pda_get_variable(world, entity, index, 0, &value);
}

static inline void ignore_step(void *user, const pda_step *step) {
    (void)user, (void)step;
}

static inline void travel_in_time(pda_world *world, pda_history *history) {
    static char bytes[1 << 16];
    size_t size = 0;
    pda_hash(world);
    pda_write_delta(history, PDA_FROM_NOTHING, pda_tick_count(world), NULL, bytes, sizeof bytes, &size);
    pda_history_rewind(history, pda_tick_count(world) - 1);
    if (pda_save(world, bytes, sizeof bytes, &size) == PDA_OK) pda_restore(world, bytes, size, NULL);
}

/* False if there was no memory for it. */
static inline bool exercise(const pda_tables *tables, pda_allocator allocator) {
    pda_world_def def = PDA_WORLD_DEF(tables);
    def.max_entities = EXERCISE_ENTITIES;
    def.max_messages = def.max_events = EXERCISE_MESSAGES;
    def.inbox_bytes = 4096;
    def.allocator = allocator;
    pda_history_def history_def = PDA_HISTORY_DEF(2);
    pda_world *world = NULL;
    pda_history *history = NULL;
    if (pda_world_create(&def, &world) != PDA_OK) return false;
    pda_history_create(world, &history_def, &history);
    for (pda_id i = 0; i < EXERCISE_ENTITIES - 2 && ids_to_try(world, PDA_KIND_CHARACTER); i++)
        pda_spawn(world, ids_to_try(world, PDA_KIND_CHARACTER) - 1 - i % ids_to_try(world, PDA_KIND_CHARACTER), NULL, 0,
                  NULL);
    for (int tick = 1; tick <= EXERCISE_TICKS; tick++) {
        pda_set_trace(world, tick % 5 ? NULL : ignore_step, NULL);
        for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) {
            if (tick % 4 == 0) read_entity(world, entity);
            make_calls(world, entity);
        }
        pda_tick(world);
        pda_history_record(history);
        if (tick == EXERCISE_TICKS - 3) travel_in_time(world, history);
    }
    pda_history_destroy(history);
    pda_world_destroy(world);
    return true;
}
