/* What cannot be known of a file's code until it runs: whose attributes it is reading, which frame it is in, and the
 * ids that it works out. Before such an operation, loaded code must pass the guard that is listed for it here. The code
 * that pdac writes always does. */
#ifndef PDA_BYTECODE_GUARDS_H
#define PDA_BYTECODE_GUARDS_H

#include "core/core.h"
#include "format.h"

/* A frame's *room* is 1 + its words, or 0 if it has no cell. Stack is counted in routines of the usual size. */
enum { PDA_MOST_STACK = 1024 };

/* What run->args holds when a code is called. */
typedef enum pda_arguments {
    PDA_ARGUMENTS_ENOUGH,   /* all that it may use */
    PDA_ARGUMENTS_OF_INPUT, /* those of run->input */
    PDA_ARGUMENTS_OF_PUSH,  /* the duration and the variables of the state run->input */
    PDA_ARGUMENTS_NONE,
} pda_arguments;

/* The verifier works these out. */
typedef struct pda_guards {
    uint32_t *state_rooms;   /* what a frame needs to be in that state */
    uint32_t *routine_rooms; /* what it needs of the running frame */
    uint32_t *routine_stack; /* of it and all that it calls */
    uint8_t *arguments;      /* by code: a pda_arguments */
} pda_guards;

/* An operation's first operands. */
typedef struct pda_operands {
    pda_value first, second, third, fourth;
} pda_operands;

typedef bool pda_guard(pda_run *run, pda_operands operands);

/* Stands for code that has failed a guard, and which ends there. */
PDA_COLD pda_value pda_refuse_code(pda_run *run);

static inline uint32_t pda_room_of_running_frame(const pda_run *run) {
    const pda_shape *shape = &run->tables->shape;
    if (run->frame > run->self->depth || run->self->frames[run->frame] & PDA_FRAME_BARE) return 0;
    uint32_t cell = pda_cell_number(run->self->frames[run->frame]);
    return cell < shape->layers.count ? run->tables->ids[shape->layers.first + cell] : shape->cell_words + 1;
}

static inline bool pda_frame_has_room(const pda_run *run, uint64_t room) {
    return !room || room <= pda_room_of_running_frame(run);
}

/* ---- Frames ---- */

static inline bool guard_frame(pda_run *run, pda_operands operands) {
    (void)operands;
    return run->frame <= run->self->depth;
}

static inline bool guard_cell(pda_run *run, pda_operands operands) {
    (void)operands;
    return pda_frame_has_room(run, 1);
}

static inline bool guard_pushed(pda_run *run, pda_operands operands) {
    return guard_frame(run, operands) && !pda_run_base(run);
}

static inline bool guard_retime(pda_run *run, pda_operands operands) {
    return guard_cell(run, operands) && !pda_run_base(run);
}

/* Floors have the ids after the tables' own states. */
static inline bool guard_state(pda_run *run, pda_operands operands) {
    const pda_tables *tables = run->tables;
    return guard_frame(run, operands) && !run->frame == (operands.first >= tables->kinds[PDA_KIND_STATE].count) &&
           pda_frame_has_room(run, tables->bytecode->guards->state_rooms[operands.first]);
}

static inline bool guard_arm(pda_run *run, pda_operands operands) {
    return guard_frame(run, operands) &&
           operands.first < pda_state_of(run, run->self->frames[run->frame])->timers.count;
}

static inline bool guard_disarm(pda_run *run, pda_operands operands) {
    return pda_frame_has_room(run, (uint64_t)operands.first + 2);
}

static inline bool guard_list(pda_run *run, pda_operands operands) {
    const pda_list *list = &run->tables->lists[operands.first];
    return list->home != PDA_LIST_IN_FRAME || pda_frame_has_room(run, (uint64_t)list->at + list->size + 2);
}

/* ---- Places in the character ---- */

static inline bool guard_attribute(pda_run *run, pda_operands operands) {
    return operands.first < pda_character_of(run)->attributes.count;
}

static inline bool guard_into(pda_run *run, pda_operands operands) {
    return operands.third <= pda_character_of(run)->attributes.count;
}

static inline bool guard_cooldown(pda_run *run, pda_operands operands) {
    return operands.first < pda_character_of(run)->cooldowns.count;
}

static inline bool guard_cooldown_query(pda_run *run, pda_operands operands) {
    return operands.second < pda_character_of(run)->cooldowns.count;
}

/* ---- Messages ---- */

static inline bool pda_can_reach(const pda_run *run, pda_entity target) {
    return run->tables->shape.posts || target == PDA_OWN_QUEUE || target == PDA_NONE;
}

static inline bool pda_can_carry(const pda_tables *tables, pda_value state) {
    return pda_type_has(tables, PDA_TYPE_STATE, state) &&
           pda_decl_of(tables, PDA_KIND_STATE, (pda_id)state)->members.count < tables->shape.message_words;
}

static inline bool guard_target(pda_run *run, pda_operands operands) {
    return pda_can_reach(run, operands.first);
}

static inline bool guard_send(pda_run *run, pda_operands operands) {
    return guard_target(run, operands) && (uint64_t)operands.second < run->tables->kinds[PDA_KIND_INPUT].count;
}

static inline bool guard_push(pda_run *run, pda_operands operands) {
    return guard_target(run, operands) && pda_can_carry(run->tables, operands.second);
}

static inline bool guard_call(pda_run *run, pda_operands operands) {
    return guard_frame(run, operands) && pda_can_carry(run->tables, operands.first) &&
           run->tables->states[operands.first].stacking == PDA_INDEPENDENT;
}

/* A state's async action goes with the running frame. */
static inline bool guard_begin(pda_run *run, pda_operands operands) {
    return operands.second == PDA_ANY || guard_frame(run, operands);
}

/* ---- Others, and selections. These guards also keep count of the levels that are open. ---- */

static inline bool guard_glimpse(pda_run *run, pda_operands operands) {
    return run->tables->shape.view_frames ||
           (run->tables->sets[operands.third].exact && operands.second == PDA_FRAMES_HAS && operands.fourth == PDA_ANY);
}

static inline bool pda_count_level(pda_run *run) {
    pda_guarded *guarded = &pda_worker_of(run)->guarded;
    if (guarded->levels == run->tables->shape.member_levels) return false;
    guarded->levels++;
    return true;
}

static inline bool guard_select(pda_run *run, pda_operands operands) {
    return operands.second >= 0 && pda_count_level(run);
}

static inline bool guard_gather(pda_run *run, pda_operands operands) {
    return guard_list(run, operands) && pda_count_level(run);
}

static inline bool guard_member(pda_run *run, pda_operands operands) {
    return (uint64_t)operands.first < pda_world_of(run)->member_room;
}

static inline bool guard_release(pda_run *run, pda_operands operands) {
    pda_guarded *guarded = &pda_worker_of(run)->guarded;
    (void)operands;
    if (guarded->levels == guarded->outer_levels) return false;
    guarded->levels--;
    return true;
}

/* Those that are not here are safe with whatever the verifier lets through. */
static pda_guard *const PDA_GUARDS[PDA_OPERATION_COUNT] = {
    [PDA_RUN_source] = guard_frame,        [PDA_RUN_clock] = guard_cell,
    [PDA_RUN_time_left] = guard_frame,     [PDA_RUN_timed] = guard_frame,
    [PDA_RUN_attribute] = guard_attribute, [PDA_RUN_cooldown] = guard_cooldown_query,
    [PDA_RUN_seen_frames] = guard_glimpse, [PDA_RUN_list_count] = guard_list,
    [PDA_RUN_list_contains] = guard_list,  [PDA_RUN_list_get] = guard_list,
    [PDA_RUN_list_set] = guard_list,       [PDA_RUN_list_append] = guard_list,
    [PDA_RUN_list_clear] = guard_list,     [PDA_RUN_select] = guard_select,
    [PDA_RUN_gather] = guard_gather,       [PDA_RUN_member] = guard_member,
    [PDA_RUN_keep] = guard_member,         [PDA_RUN_release] = guard_release,
    [PDA_RUN_store] = guard_attribute,     [PDA_RUN_set_time_left] = guard_frame,
    [PDA_RUN_retime] = guard_retime,       [PDA_RUN_move] = guard_state,
    [PDA_RUN_become] = guard_state,        [PDA_RUN_exit] = guard_frame,
    [PDA_RUN_pop] = guard_pushed,          [PDA_RUN_arm] = guard_arm,
    [PDA_RUN_disarm] = guard_disarm,       [PDA_RUN_send] = guard_send,
    [PDA_RUN_delay] = guard_send,          [PDA_RUN_push] = guard_push,
    [PDA_RUN_remove] = guard_target,       [PDA_RUN_spawn] = guard_into,
    [PDA_RUN_begin] = guard_begin,         [PDA_RUN_spend] = guard_cooldown,
    [PDA_RUN_recharge] = guard_cooldown,   [PDA_RUN_refill] = guard_cooldown,
    [PDA_RUN_call] = guard_call,           [PDA_RUN_finish] = guard_frame,
};

#endif
