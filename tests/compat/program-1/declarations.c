/* What the first release's public and generated headers declare. Frozen: it must compile as it is with later ones.
 * Definitions may grow, as they begin with their size. Offsets and sizes are those of 64-bit platforms. */
#include "pda/bound.h"
#include "pda/bytecode.h"
#include "pda/debug.h"
#include "pda/delta.h"
#include "pda/fixed.h"
#include "pda/history.h"
#include "pda/net.h"
#include "pda/pda.h"
#include "pda/reflect.h"
#include "pda/replay.h"
#include "pda/snapshot.h"
#include "pda/threads.h"
#include "sampler.h"

#define SAME(thing, type) _Static_assert(__builtin_types_compatible_p(__typeof__(thing), type), #thing " is " #type)
#define TYPE(name, type) SAME(name, type)
#define CALL(name, type) SAME(name, type)
#define VALUE(name, value) _Static_assert(name == value, #name " is " #value)
#define SIZE(record, bytes) _Static_assert(sizeof(void *) != 8 || sizeof(record) == bytes, #record " keeps its size")
#define FIELD(record, name, offset, type) \
    SAME(((record *)0)->name, type);      \
    _Static_assert(sizeof(void *) != 8 || offsetof(record, name) == offset, #record "." #name " keeps its place")

TYPE(pda_value, int64_t);
TYPE(pda_number, pda_value);
TYPE(pda_time, pda_value);
TYPE(pda_entity, pda_value);
TYPE(pda_text, pda_value);
TYPE(pda_id, uint32_t);
TYPE(pda_query_fn, pda_value(void *, const pda_tables *, pda_id, const pda_value *));
TYPE(pda_task_fn, void(uint32_t, uint32_t, void *));
TYPE(pda_type, uint32_t);
TYPE(pda_trace_fn, void(void *, const pda_step *));
TYPE(pda_draw_fn, int64_t(void *, const pda_draw *));
TYPE(pda_verdict_fn, void(void *, pda_verdict, const pda_event *));
TYPE(pda_write_fn, bool(void *, pda_part, const void *, size_t));
TYPE(pda_fact_fn, void(void *, pda_entity, const char *, const char *));

CALL(pda_mul_div, int64_t(int64_t, int64_t, int64_t));
CALL(pda_sqrt, int64_t(int64_t));
CALL(pda_length, int64_t(int64_t, int64_t, int64_t));
CALL(pda_sin, int64_t(int64_t));
CALL(pda_cos, int64_t(int64_t));
CALL(pda_atan2, int64_t(int64_t, int64_t));
CALL(pda_add, int64_t(int64_t, int64_t));
CALL(pda_neg, int64_t(int64_t));
CALL(pda_sub, int64_t(int64_t, int64_t));
CALL(pda_mul, int64_t(int64_t, int64_t));
CALL(pda_div, int64_t(int64_t, int64_t));
CALL(pda_mod, int64_t(int64_t, int64_t));
CALL(pda_min, int64_t(int64_t, int64_t));
CALL(pda_max, int64_t(int64_t, int64_t));
CALL(pda_abs, int64_t(int64_t));
CALL(pda_clamp, int64_t(int64_t, int64_t, int64_t));
CALL(pda_floor, int64_t(int64_t));
CALL(pda_ceil, int64_t(int64_t));
CALL(pda_round, int64_t(int64_t));
CALL(pda_whole_ticks, int64_t(int64_t));
CALL(pda_status_message, const char *(pda_status));
CALL(pda_slot, uint32_t(pda_entity));
CALL(pda_text_of, pda_text(const char *));
CALL(pda_world_create, pda_status(const pda_world_def *, pda_world **));
CALL(pda_world_destroy, void(pda_world *));
CALL(pda_world_tables, const pda_tables *(const pda_world *));
CALL(pda_world_bytes, size_t(const pda_world *));
CALL(pda_tick, pda_status(pda_world *));
CALL(pda_tick_count, uint32_t(const pda_world *));
CALL(pda_spawn, pda_status(pda_world *, pda_id, const pda_assignment *, size_t, pda_entity *));
CALL(pda_set, pda_status(pda_world *, pda_entity, pda_id, pda_value));
CALL(pda_set_many, pda_status(pda_world *, pda_id, const pda_entity *, const pda_value *, size_t));
CALL(pda_send, pda_status(pda_world *, pda_entity, pda_id, const pda_value *, size_t, pda_entity));
CALL(pda_send_many, pda_status(pda_world *, const pda_entity *, const pda_id *, size_t, const pda_value *, size_t));
CALL(pda_push, pda_status(pda_world *, pda_entity, pda_id, const pda_push_def *));
CALL(pda_remove, pda_status(pda_world *, pda_entity, const char *));
CALL(pda_despawn, pda_status(pda_world *, pda_entity));
CALL(pda_exists, bool(const pda_world *, pda_entity));
CALL(pda_next_entity, pda_entity(const pda_world *, pda_entity));
CALL(pda_get_entity, pda_status(pda_world *, pda_entity, pda_entity_info *));
CALL(pda_is, bool(const pda_world *, pda_entity, pda_id));
CALL(pda_get, pda_status(pda_world *, pda_entity, pda_id, pda_value *));
CALL(pda_get_base, pda_status(pda_world *, pda_entity, pda_id, pda_value *));
CALL(pda_get_list, pda_status(pda_world *, pda_entity, pda_id, const pda_value **, size_t *));
CALL(pda_get_frame, pda_status(pda_world *, pda_entity, uint32_t, pda_frame_info *));
CALL(pda_get_variable, pda_status(pda_world *, pda_entity, uint32_t, pda_id, pda_value *));
CALL(pda_in_state, bool(const pda_world *, pda_entity, pda_id));
CALL(pda_has, pda_status(pda_world *, pda_entity, const char *, bool *));
CALL(pda_get_cooldown, pda_status(pda_world *, pda_entity, pda_id, pda_cooldown_info *));
CALL(pda_reason_name, const char *(pda_reason));
CALL(pda_fault_name, const char *(pda_fault));
CALL(pda_events, const pda_event *(const pda_world *, size_t *));
CALL(pda_events_overflowed, bool(const pda_world *));
CALL(pda_tick_rate, uint32_t(const pda_tables *));
CALL(pda_fingerprint, uint64_t(const pda_tables *));
CALL(pda_id_count, uint32_t(const pda_tables *, pda_kind));
CALL(pda_find, pda_status(const pda_tables *, pda_kind, const char *, pda_id *));
CALL(pda_describe, pda_status(const pda_tables *, pda_kind, pda_id, pda_info *));
CALL(pda_describe_member, pda_status(const pda_tables *, pda_kind, pda_id, uint32_t, pda_info *));
CALL(pda_describe_in, pda_status(const pda_tables *, pda_id, pda_kind, pda_id, pda_info *));
CALL(pda_text_string, const char *(const pda_tables *, pda_text));
CALL(pda_why_name, const char *(pda_why));
CALL(pda_set_trace, void(pda_world *, pda_trace_fn *, void *));
CALL(pda_set_draw, void(pda_world *, pda_draw_fn *, void *));
CALL(pda_explain,
     pda_status(pda_world *, pda_entity, pda_id, const pda_value *, size_t, pda_entity, pda_explanation *));
CALL(pda_hash, uint64_t(pda_world *));
CALL(pda_parent_of, pda_id(const pda_tables *, pda_kind, pda_id));
CALL(pda_extends, bool(const pda_tables *, pda_id, pda_id));
CALL(pda_state_matches, pda_status(const pda_tables *, pda_id, const char *, bool *));
CALL(pda_get_place, pda_status(pda_world *, pda_entity, pda_place *));
CALL(pda_is_running, bool(const pda_world *, pda_entity, uint64_t));
CALL(pda_translate_id, pda_id(const pda_tables *, const pda_tables *, pda_kind, pda_id));
CALL(pda_translate_value, pda_value(const pda_tables *, const pda_tables *, pda_type, pda_value));
CALL(pda_translate_call,
     pda_id(const pda_tables *, const pda_tables *, pda_kind, pda_id, const pda_value *, pda_value *));
CALL(pda_bound_spawn,
     pda_status(pda_world *, const pda_tables *, pda_id, const pda_assignment *, size_t, pda_entity *));
CALL(pda_bound_set_many,
     pda_status(pda_world *, const pda_tables *, pda_id, const pda_entity *, const pda_value *, size_t));
CALL(pda_bound_push, pda_status(pda_world *, const pda_tables *, pda_entity, pda_id, const pda_push_def *));
CALL(pda_bound_explain, pda_status(pda_world *, const pda_tables *, pda_entity, pda_id, const pda_value *, size_t,
                                   pda_entity, pda_explanation *));
CALL(pda_bound_is, bool(const pda_world *, const pda_tables *, pda_entity, pda_id));
CALL(pda_bound_in_state, bool(const pda_world *, const pda_tables *, pda_entity, pda_id));
CALL(pda_bound_get_cooldown, pda_status(pda_world *, const pda_tables *, pda_entity, pda_id, pda_cooldown_info *));
CALL(pda_bound_describe, pda_status(const pda_world *, const pda_tables *, pda_kind, pda_id, pda_info *));
CALL(pda_bound_describe_member,
     pda_status(const pda_world *, const pda_tables *, pda_kind, pda_id, uint32_t, pda_info *));
CALL(pda_bound_describe_in, pda_status(const pda_world *, const pda_tables *, pda_id, pda_kind, pda_id, pda_info *));
CALL(pda_bound_describe_for, pda_status(pda_world *, const pda_tables *, pda_entity, pda_kind, pda_id, pda_info *));
CALL(pda_bound_get, pda_value(pda_world *, const pda_tables *, pda_entity, pda_id));
CALL(pda_translated_send,
     pda_status(pda_world *, const pda_tables *, pda_entity, pda_id, const pda_value *, pda_entity));
CALL(pda_bound_send,
     pda_status(pda_world *, const pda_tables *, pda_entity, pda_id, const pda_value *, size_t, pda_entity));
CALL(pda_load_tables, pda_status(const void *, size_t, const pda_allocator *, const pda_tables **));
CALL(pda_unload_tables, void(const pda_tables *));
CALL(pda_history_create, pda_status(pda_world *, const pda_history_def *, pda_history **));
CALL(pda_history_destroy, void(pda_history *));
CALL(pda_history_record, pda_status(pda_history *));
CALL(pda_history_oldest, uint32_t(const pda_history *));
CALL(pda_history_rewind, pda_status(pda_history *, uint32_t));
CALL(pda_history_get, pda_status(pda_history *, uint32_t, pda_entity, pda_id, pda_value *));
CALL(pda_history_get_base, pda_status(pda_history *, uint32_t, pda_entity, pda_id, pda_value *));
CALL(pda_history_confirm, pda_status(pda_history *, uint32_t));
CALL(pda_history_tell, pda_status(pda_history *, pda_verdict_fn *, void *));
CALL(pda_write_delta, pda_status(pda_history *, uint32_t, uint32_t, const pda_filter *, void *, size_t, size_t *));
CALL(pda_apply_delta, pda_status(pda_world *, const void *, size_t));
CALL(pda_describe_delta, pda_status(const void *, size_t, pda_delta_info *));
CALL(pda_hash_seen, pda_status(pda_world *, uint32_t, const pda_filter *, uint64_t *));
CALL(pda_session_create, pda_status(const pda_session_def *, pda_session **));
CALL(pda_session_destroy, void(pda_session *));
CALL(pda_session_receive, void(pda_session *, uint32_t, const void *, size_t));
CALL(pda_session_advance, pda_status(pda_session *, const pda_controls *));
CALL(pda_session_request, void(pda_session *, uint32_t));
CALL(pda_session_message, const char *(pda_session_state));
CALL(pda_session_get_info, pda_session_info(const pda_session *));
CALL(pda_session_history, pda_history *(pda_session *));
CALL(pda_session_hash_for, pda_status(pda_session *, uint32_t, uint32_t, uint64_t *));
CALL(pda_recorder_create, pda_status(pda_world *, const pda_recorder_def *, pda_recorder **));
CALL(pda_recorder_destroy, pda_status(pda_recorder *));
CALL(pda_recorder_status, pda_status(const pda_recorder *));
CALL(pda_recorder_attach, pda_status(pda_recorder *, const char *, const void *, size_t));
CALL(pda_recording_open, pda_status(const void *, size_t, const pda_allocator *, pda_recording **));
CALL(pda_recording_close, void(pda_recording *));
CALL(pda_recording_get_info, pda_recording_info(const pda_recording *));
CALL(pda_recording_get_attachment, pda_status(const pda_recording *, uint32_t, pda_attachment *));
CALL(pda_recording_get_keyframe, pda_status(const pda_recording *, uint32_t, pda_keyframe *));
CALL(pda_recording_get_hash, pda_status(const pda_recording *, uint32_t, uint64_t *));
CALL(pda_replay_create, pda_status(const pda_recording *, const pda_replay_def *, pda_replay **));
CALL(pda_replay_destroy, void(pda_replay *));
CALL(pda_replay_world, pda_world *(const pda_replay *));
CALL(pda_replay_step, pda_status(pda_replay *));
CALL(pda_replay_seek, pda_status(pda_replay *, uint32_t));
CALL(pda_save, pda_status(pda_world *, void *, size_t, size_t *));
CALL(pda_restore, pda_status(pda_world *, const void *, size_t, const pda_restore_def *));
CALL(pda_reload, pda_status(pda_world **, const pda_tables *, const pda_restore_def *));
CALL(pda_export, pda_status(pda_world *, pda_entity, void *, size_t, size_t *));
CALL(pda_import, pda_status(pda_world *, const void *, size_t, const pda_restore_def *, pda_entity *));
CALL(pda_describe_snapshot, pda_status(const void *, size_t, pda_snapshot_info *));
CALL(pda_list_snapshot, pda_status(const void *, size_t, const pda_allocator *, pda_fact_fn *, void *));
CALL(pda_threads_create, pda_status(uint32_t, pda_threads **));
CALL(pda_threads_destroy, void(pda_threads *));
CALL(pda_threads_tasks, pda_tasks(pda_threads *));
CALL(sampler_id, pda_id(const pda_world *, pda_kind, pda_id));
CALL(sampler_spawn, pda_status(pda_world *, pda_id, const pda_assignment *, size_t, pda_entity *));
CALL(sampler_push, pda_status(pda_world *, pda_entity, pda_id, const pda_push_def *));
CALL(sampler_is, bool(const pda_world *, pda_entity, pda_id));
CALL(sampler_in_state, bool(const pda_world *, pda_entity, pda_id));
CALL(sampler_cooldown, pda_status(pda_world *, pda_entity, pda_id, pda_cooldown_info *));
CALL(sampler_describe, pda_status(const pda_world *, pda_kind, pda_id, pda_info *));
CALL(sampler_describe_member, pda_status(const pda_world *, pda_kind, pda_id, uint32_t, pda_info *));
CALL(sampler_describe_in, pda_status(const pda_world *, pda_id, pda_kind, pda_id, pda_info *));
CALL(sampler_describe_for, pda_status(pda_world *, pda_entity, pda_kind, pda_id, pda_info *));
CALL(sampler_send_cast, pda_status(pda_world *, pda_entity, pda_entity, sampler_School, pda_number, bool));
CALL(sampler_relay_cast, pda_status(pda_world *, pda_entity, pda_entity, sampler_School, pda_number, bool, pda_entity));
CALL(sampler_explain_cast,
     pda_status(pda_world *, pda_entity, pda_entity, sampler_School, pda_number, bool, pda_explanation *));
CALL(sampler_send_hurt, pda_status(pda_world *, pda_entity, pda_number));
CALL(sampler_relay_hurt, pda_status(pda_world *, pda_entity, pda_number, pda_entity));
CALL(sampler_explain_hurt, pda_status(pda_world *, pda_entity, pda_number, pda_explanation *));
CALL(sampler_get_hp, pda_number(pda_world *, pda_entity));
CALL(sampler_fill_hp, pda_status(pda_world *, const pda_entity *, const pda_value *, size_t));
CALL(sampler_set_hp, pda_status(pda_world *, pda_entity, pda_number));
CALL(sampler_get_mana, pda_number(pda_world *, pda_entity));
CALL(sampler_fill_mana, pda_status(pda_world *, const pda_entity *, const pda_value *, size_t));
CALL(sampler_set_mana, pda_status(pda_world *, pda_entity, pda_number));
CALL(sampler_get_last, sampler_School(pda_world *, pda_entity));
CALL(sampler_fill_last, pda_status(pda_world *, const pda_entity *, const pda_value *, size_t));
CALL(sampler_set_last, pda_status(pda_world *, pda_entity, sampler_School));
CALL(sampler_handle, void(const pda_world *, const pda_event *, const sampler_handlers *, void *));
CALL(sampler_dispatch, void(const pda_world *, const sampler_handlers *, void *));
CALL(sampler_answer, pda_value(void *, const pda_tables *, pda_id, const pda_value *));

VALUE(PDA_OK, 0);
VALUE(PDA_BAD_ARGUMENT, 1);
VALUE(PDA_BAD_ID, 2);
VALUE(PDA_BAD_VALUE, 3);
VALUE(PDA_STALE_ENTITY, 4);
VALUE(PDA_NOT_IN_CHARACTER, 5);
VALUE(PDA_WORLD_FULL, 6);
VALUE(PDA_INBOX_FULL, 7);
VALUE(PDA_NO_MEMORY, 8);
VALUE(PDA_WRONG_FORMAT, 9);
VALUE(PDA_BUSY, 10);
VALUE(PDA_END_OF_TIME, 11);
VALUE(PDA_NO_ROOM, 12);
VALUE(PDA_DAMAGED, 13);
VALUE(PDA_TOO_NEW, 14);
VALUE(PDA_TOO_LARGE, 15);
VALUE(PDA_WOULD_LOSE, 16);
VALUE(PDA_OTHER_TABLES, 17);
VALUE(PDA_WRONG_BASE, 18);
VALUE(PDA_TICK_NOT_KEPT, 19);
VALUE(PDA_CALLS_WAITING, 20);
VALUE(PDA_DESYNC, 21);
VALUE(PDA_STILL_FOLLOWED, 22);
VALUE(PDA_WRITE_FAILED, 23);

VALUE(PDA_EVENT_ACTION, 0);
VALUE(PDA_EVENT_BEGIN, 1);
VALUE(PDA_EVENT_END, 2);
VALUE(PDA_EVENT_SPAWN, 3);
VALUE(PDA_EVENT_DESPAWN, 4);
VALUE(PDA_EVENT_FAULT, 5);

VALUE(PDA_SWITCHED, 0);
VALUE(PDA_POPPED, 1);
VALUE(PDA_EXPIRED, 2);
VALUE(PDA_REMOVED, 3);

VALUE(PDA_FAULT_DIVIDE_BY_ZERO, 0);
VALUE(PDA_FAULT_OUT_OF_RANGE, 1);
VALUE(PDA_FAULT_STACK_FULL, 2);
VALUE(PDA_FAULT_PENDING_FULL, 3);
VALUE(PDA_FAULT_QUEUE_FULL, 4);
VALUE(PDA_FAULT_WORLD_FULL, 5);
VALUE(PDA_FAULT_POOL_FULL, 6);
VALUE(PDA_FAULT_RUNAWAY, 7);

VALUE(PDA_KIND_CHARACTER, 0);
VALUE(PDA_KIND_STATE, 1);
VALUE(PDA_KIND_INPUT, 2);
VALUE(PDA_KIND_ACTION, 3);
VALUE(PDA_KIND_ATTRIBUTE, 4);
VALUE(PDA_KIND_COOLDOWN, 5);
VALUE(PDA_KIND_QUERY, 6);
VALUE(PDA_KIND_ENUM, 7);
VALUE(PDA_KIND_CONSTANT, 8);

VALUE(PDA_TYPE_NONE, 0);
VALUE(PDA_TYPE_NUMBER, 1);
VALUE(PDA_TYPE_TIME, 2);
VALUE(PDA_TYPE_BOOL, 3);
VALUE(PDA_TYPE_ENTITY, 4);
VALUE(PDA_TYPE_STATE, 5);
VALUE(PDA_TYPE_TEXT, 6);
VALUE(PDA_TYPE_ENUM, 7);

VALUE(PDA_ONLY_SERVER, 1);
VALUE(PDA_ONLY_CLIENT, 2);

VALUE(PDA_WHY_NONE, 0);
VALUE(PDA_WHY_UNHANDLED, 1);
VALUE(PDA_WHY_BLOCKED, 2);
VALUE(PDA_WHY_SUSPENDED, 3);
VALUE(PDA_WHY_WINDOW, 4);
VALUE(PDA_WHY_GUARD, 5);
VALUE(PDA_WHY_COOLDOWN, 6);
VALUE(PDA_WHY_COST, 7);
VALUE(PDA_WHY_IMMUNE, 8);
VALUE(PDA_WHY_GONE, 9);
VALUE(PDA_WHY_UNFIT, 10);
VALUE(PDA_WHY_INTERCEPTED, 11);
VALUE(PDA_WHY_NO_TIME, 12);
VALUE(PDA_WHY_KEPT, 13);
VALUE(PDA_WHY_NO_ROOM, 14);

VALUE(PDA_STEP_INPUT, 0);
VALUE(PDA_STEP_DECLINED, 1);
VALUE(PDA_STEP_TRANSITION, 2);
VALUE(PDA_STEP_TAKEN, 3);
VALUE(PDA_STEP_UNTAKEN, 4);
VALUE(PDA_STEP_BUFFERED, 5);
VALUE(PDA_STEP_PUSH, 6);
VALUE(PDA_STEP_RESTACK, 7);
VALUE(PDA_STEP_WAITING, 8);
VALUE(PDA_STEP_REFUSED, 9);
VALUE(PDA_STEP_SWITCH, 10);
VALUE(PDA_STEP_POP, 11);
VALUE(PDA_STEP_EVENT, 12);
VALUE(PDA_STEP_SETTLED, 13);

VALUE(PDA_NEW, 0);
VALUE(PDA_RETRACTED, 1);
VALUE(PDA_CONFIRMED, 2);

VALUE(PDA_MAX_PEERS, 4);
VALUE(PDA_MAX_PLAYERS, 32);
VALUE(PDA_HELD_VALUES, 8);
VALUE(PDA_MAX_ORDERS, 4);
VALUE(PDA_ORDER_ARGUMENTS, 6);
VALUE(PDA_SESSION_TICKS, 128);

VALUE(PDA_PEER, 0);
VALUE(PDA_SERVER, 1);
VALUE(PDA_CLIENT, 2);

VALUE(PDA_SESSION_JOINING, 0);
VALUE(PDA_SESSION_RUNNING, 1);
VALUE(PDA_SESSION_OTHER_TABLES, 2);
VALUE(PDA_SESSION_OTHER_SETUP, 3);
VALUE(PDA_SESSION_FULL, 4);
VALUE(PDA_SESSION_TIMED_OUT, 5);
VALUE(PDA_SESSION_LEFT, 6);
VALUE(PDA_SESSION_DESYNC, 7);

VALUE(PDA_PART_OPENING, 0);
VALUE(PDA_PART_ATTACHMENT, 1);
VALUE(PDA_PART_KEYFRAME, 2);
VALUE(PDA_PART_TICK, 3);

VALUE(PDA_ENTRY_SPAWN, 0);
VALUE(PDA_ENTRY_SET, 1);
VALUE(PDA_ENTRY_SEND, 2);
VALUE(PDA_ENTRY_PUSH, 3);
VALUE(PDA_ENTRY_REMOVE, 4);
VALUE(PDA_ENTRY_DESPAWN, 5);
VALUE(PDA_ENTRY_ANSWER, 6);
VALUE(PDA_ENTRY_DRAW, 7);

VALUE(PDA_NONE, 0);
VALUE(PDA_ONE, 10000);
VALUE(PDA_MAX_TICKS, 2147483647);
VALUE(PDA_NO_ID, 4294967295);
VALUE(PDA_NO_PLAYER, 4294967295);
VALUE(PDA_FROM_NOTHING, 4294967295);
VALUE(PDA_MAX_ARGUMENTS, 30);

FIELD(pda_allocator, allocate, 0, void *(*)(void *, size_t));
FIELD(pda_allocator, release, 8, void (*)(void *, void *, size_t));
FIELD(pda_allocator, user, 16, void *);
SIZE(pda_allocator, 24);

FIELD(pda_tasks, workers, 0, uint32_t);
FIELD(pda_tasks, enqueue, 8, void *(*)(void *, pda_task_fn *, uint32_t, void *));
FIELD(pda_tasks, finish, 16, void (*)(void *, void *));
FIELD(pda_tasks, user, 24, void *);
SIZE(pda_tasks, 32);

FIELD(pda_world_def, size, 0, uint32_t);
FIELD(pda_world_def, max_entities, 4, uint32_t);
FIELD(pda_world_def, tables, 8, const pda_tables *);
FIELD(pda_world_def, seed, 16, uint64_t);
FIELD(pda_world_def, max_messages, 24, uint32_t);
FIELD(pda_world_def, max_events, 28, uint32_t);
FIELD(pda_world_def, inbox_bytes, 32, uint32_t);
FIELD(pda_world_def, pool_percent, 36, uint32_t);
FIELD(pda_world_def, allocator, 40, pda_allocator);
FIELD(pda_world_def, query, 64, pda_query_fn *);
FIELD(pda_world_def, query_user, 72, void *);
FIELD(pda_world_def, tasks, 80, pda_tasks);

FIELD(pda_assignment, id, 0, pda_id);
FIELD(pda_assignment, value, 8, pda_value);
SIZE(pda_assignment, 16);

FIELD(pda_push_def, size, 0, uint32_t);
FIELD(pda_push_def, timed, 4, bool);
FIELD(pda_push_def, duration, 8, pda_time);
FIELD(pda_push_def, source, 16, pda_entity);
FIELD(pda_push_def, variables, 24, const pda_assignment *);
FIELD(pda_push_def, variable_count, 32, size_t);

FIELD(pda_entity_info, character, 0, pda_id);
FIELD(pda_entity_info, depth, 4, uint32_t);
FIELD(pda_entity_info, owner, 8, pda_entity);
SIZE(pda_entity_info, 16);

FIELD(pda_frame_info, state, 0, pda_id);
FIELD(pda_frame_info, leaf, 4, pda_id);
FIELD(pda_frame_info, source, 8, pda_entity);
FIELD(pda_frame_info, stacks, 16, uint32_t);
FIELD(pda_frame_info, base, 20, bool);
FIELD(pda_frame_info, suspended, 21, bool);
FIELD(pda_frame_info, timed, 22, bool);
FIELD(pda_frame_info, time_left, 24, pda_time);
FIELD(pda_frame_info, duration, 32, pda_time);
FIELD(pda_frame_info, age, 40, pda_time);
SIZE(pda_frame_info, 48);

FIELD(pda_cooldown_info, charges, 0, uint32_t);
FIELD(pda_cooldown_info, max_charges, 4, uint32_t);
FIELD(pda_cooldown_info, remaining, 8, pda_time);
FIELD(pda_cooldown_info, time, 16, pda_time);
SIZE(pda_cooldown_info, 24);

FIELD(pda_event, tick, 0, uint32_t);
FIELD(pda_event, sequence, 4, uint32_t);
FIELD(pda_event, entity, 8, pda_entity);
FIELD(pda_event, kind, 16, pda_event_kind);
FIELD(pda_event, id, 20, pda_id);
FIELD(pda_event, reason, 24, pda_reason);
FIELD(pda_event, line, 28, uint32_t);
FIELD(pda_event, file, 32, const char *);
FIELD(pda_event, instance, 40, uint64_t);
FIELD(pda_event, arguments, 48, const pda_value *);
SIZE(pda_event, 56);

FIELD(pda_info, name, 0, const char *);
FIELD(pda_info, label, 8, const char *);
FIELD(pda_info, icon, 16, const char *);
FIELD(pda_info, tooltip, 24, const char *);
FIELD(pda_info, tags, 32, const char *);
FIELD(pda_info, type, 40, pda_type);
FIELD(pda_info, is_list, 44, bool);
FIELD(pda_info, value, 48, pda_value);
FIELD(pda_info, member_count, 56, uint32_t);
SIZE(pda_info, 64);

FIELD(pda_step, kind, 0, pda_step_kind);
FIELD(pda_step, tick, 4, uint32_t);
FIELD(pda_step, wave, 8, uint32_t);
FIELD(pda_step, entity, 16, pda_entity);
FIELD(pda_step, id, 24, pda_id);
FIELD(pda_step, state, 28, pda_id);
FIELD(pda_step, why, 32, pda_why);
FIELD(pda_step, other, 36, pda_id);
FIELD(pda_step, sender, 40, pda_entity);
FIELD(pda_step, time, 48, pda_time);
FIELD(pda_step, arguments, 56, const pda_value *);
FIELD(pda_step, event, 64, const pda_event *);
FIELD(pda_step, file, 72, const char *);
FIELD(pda_step, line, 80, uint32_t);
FIELD(pda_step, column, 84, uint32_t);
SIZE(pda_step, 88);

FIELD(pda_draw, entity, 0, pda_entity);
FIELD(pda_draw, tick, 8, uint32_t);
FIELD(pda_draw, number, 12, uint32_t);
FIELD(pda_draw, is_chance, 16, bool);
FIELD(pda_draw, outcomes, 24, int64_t);
FIELD(pda_draw, result, 32, int64_t);
FIELD(pda_draw, odds, 40, pda_number);
SIZE(pda_draw, 48);

FIELD(pda_explanation, taken, 0, bool);
FIELD(pda_explanation, buffered, 1, bool);
FIELD(pda_explanation, why, 4, pda_why);
FIELD(pda_explanation, state, 8, pda_id);
FIELD(pda_explanation, other, 12, pda_id);
FIELD(pda_explanation, file, 16, const char *);
FIELD(pda_explanation, line, 24, uint32_t);
SIZE(pda_explanation, 32);

FIELD(pda_place, x, 0, pda_number);
FIELD(pda_place, y, 8, pda_number);
FIELD(pda_place, z, 16, pda_number);
SIZE(pda_place, 24);

FIELD(pda_history_def, size, 0, uint32_t);
FIELD(pda_history_def, ticks, 4, uint32_t);
FIELD(pda_history_def, max_events, 8, uint32_t);
FIELD(pda_history_def, bytes, 16, size_t);

FIELD(pda_filter, sees, 0, bool (*)(void *, pda_entity, uint32_t));
FIELD(pda_filter, user, 8, void *);
FIELD(pda_filter, is_client, 16, bool);
SIZE(pda_filter, 24);

FIELD(pda_delta_info, from, 0, uint32_t);
FIELD(pda_delta_info, to, 4, uint32_t);
FIELD(pda_delta_info, entity_count, 8, uint32_t);
FIELD(pda_delta_info, event_count, 12, uint32_t);
SIZE(pda_delta_info, 16);

FIELD(pda_order, input, 0, pda_id);
FIELD(pda_order, arguments, 8, pda_value[6]);
SIZE(pda_order, 56);

FIELD(pda_controls, held, 0, int32_t[8]);
FIELD(pda_controls, order_count, 32, uint32_t);
FIELD(pda_controls, orders, 40, pda_order[4]);
SIZE(pda_controls, 264);

FIELD(pda_player, present, 0, bool);
FIELD(pda_player, known, 1, bool);
FIELD(pda_player, controls, 8, pda_controls);
SIZE(pda_player, 272);

FIELD(pda_game, before, 0, void (*)(void *, pda_world *, const pda_player *, uint32_t));
FIELD(pda_game, after, 8, void (*)(void *, pda_world *));
FIELD(pda_game, entity_of, 16, pda_entity (*)(void *, uint32_t));
FIELD(pda_game, state_bytes, 24, size_t);
FIELD(pda_game, save, 32, void (*)(void *, void *));
FIELD(pda_game, load, 40, void (*)(void *, const void *));
FIELD(pda_game, sees, 48, bool (*)(void *, uint32_t, pda_entity));
FIELD(pda_game, event, 56, pda_verdict_fn *);
FIELD(pda_game, confirmed, 64, void (*)(void *, uint32_t, uint64_t));
FIELD(pda_game, user, 72, void *);
SIZE(pda_game, 80);

FIELD(pda_transport, send, 0, void (*)(void *, uint32_t, const void *, size_t));
FIELD(pda_transport, user, 8, void *);
SIZE(pda_transport, 16);

FIELD(pda_session_def, size, 0, uint32_t);
FIELD(pda_session_def, role, 4, pda_role);
FIELD(pda_session_def, world, 8, pda_world *);
FIELD(pda_session_def, transport, 16, pda_transport);
FIELD(pda_session_def, game, 32, pda_game);
FIELD(pda_session_def, inputs, 112, const pda_id *);
FIELD(pda_session_def, input_count, 120, uint32_t);
FIELD(pda_session_def, players, 124, uint32_t);
FIELD(pda_session_def, timeout, 128, uint32_t);
FIELD(pda_session_def, max_packet, 132, uint32_t);
FIELD(pda_session_def, player, 136, uint32_t);
FIELD(pda_session_def, input_delay, 140, uint32_t);
FIELD(pda_session_def, max_ahead, 144, uint32_t);
FIELD(pda_session_def, lockstep, 148, bool);
FIELD(pda_session_def, spectators, 152, uint32_t);
FIELD(pda_session_def, send_every, 156, uint32_t);
FIELD(pda_session_def, token, 160, uint64_t);
FIELD(pda_session_def, spectate, 168, bool);
FIELD(pda_session_def, history_bytes, 176, size_t);

FIELD(pda_session_info, state, 0, pda_session_state);
FIELD(pda_session_info, player, 4, uint32_t);
FIELD(pda_session_info, present, 8, uint32_t);
FIELD(pda_session_info, confirmed, 12, uint32_t);
FIELD(pda_session_info, confirmed_by_all, 16, uint32_t);
FIELD(pda_session_info, round_trip, 20, uint32_t);
FIELD(pda_session_info, rollbacks, 24, uint64_t);
FIELD(pda_session_info, ticks_rerun, 32, uint64_t);
FIELD(pda_session_info, waits, 40, uint64_t);
FIELD(pda_session_info, bytes_sent, 48, uint64_t);
FIELD(pda_session_info, bytes_received, 56, uint64_t);
FIELD(pda_session_info, malformed, 64, uint64_t);
FIELD(pda_session_info, oversized, 72, uint64_t);
FIELD(pda_session_info, replayed, 80, uint64_t);
FIELD(pda_session_info, flooding, 88, uint64_t);
FIELD(pda_session_info, strangers, 96, uint64_t);
FIELD(pda_session_info, forbidden, 104, uint64_t);
SIZE(pda_session_info, 112);

FIELD(pda_recorder_def, size, 0, uint32_t);
FIELD(pda_recorder_def, keyframe_ticks, 4, uint32_t);
FIELD(pda_recorder_def, hash_ticks, 8, uint32_t);
FIELD(pda_recorder_def, write, 16, pda_write_fn *);
FIELD(pda_recorder_def, user, 24, void *);

FIELD(pda_recording_info, first_tick, 0, uint32_t);
FIELD(pda_recording_info, end_tick, 4, uint32_t);
FIELD(pda_recording_info, tick_rate, 8, uint32_t);
FIELD(pda_recording_info, keyframe_count, 12, uint32_t);
FIELD(pda_recording_info, attachment_count, 16, uint32_t);
FIELD(pda_recording_info, fingerprint, 24, uint64_t);
FIELD(pda_recording_info, cut, 32, bool);
SIZE(pda_recording_info, 40);

FIELD(pda_attachment, name, 0, const char *);
FIELD(pda_attachment, bytes, 8, const void *);
FIELD(pda_attachment, size, 16, size_t);
SIZE(pda_attachment, 24);

FIELD(pda_keyframe, tick, 0, uint32_t);
FIELD(pda_keyframe, bytes, 8, const void *);
FIELD(pda_keyframe, size, 16, size_t);
SIZE(pda_keyframe, 24);

FIELD(pda_entry, kind, 0, pda_entry_kind);
FIELD(pda_entry, tick, 4, uint32_t);
FIELD(pda_entry, entity, 8, pda_entity);
FIELD(pda_entry, from, 16, pda_entity);
FIELD(pda_entry, id, 24, pda_id);
FIELD(pda_entry, flag, 28, bool);
FIELD(pda_entry, value, 32, pda_value);
FIELD(pda_entry, values, 40, const pda_assignment *);
FIELD(pda_entry, count, 48, uint32_t);
FIELD(pda_entry, match, 56, const char *);
SIZE(pda_entry, 64);

FIELD(pda_replay_def, size, 0, uint32_t);
FIELD(pda_replay_def, tables, 8, const pda_tables *);
FIELD(pda_replay_def, edited, 16, bool);
FIELD(pda_replay_def, entry, 24, void (*)(void *, const pda_entry *));
FIELD(pda_replay_def, user, 32, void *);

FIELD(pda_loss, entity, 0, pda_entity);
FIELD(pda_loss, what, 8, const char *);
FIELD(pda_loss, name, 16, const char *);
FIELD(pda_loss, outcome, 24, const char *);
FIELD(pda_loss, instance, 32, uint64_t);
SIZE(pda_loss, 40);

FIELD(pda_restore_def, size, 0, uint32_t);
FIELD(pda_restore_def, strict, 4, bool);
FIELD(pda_restore_def, lost, 8, void (*)(void *, const pda_loss *));
FIELD(pda_restore_def, map, 16, pda_entity (*)(void *, pda_entity));
FIELD(pda_restore_def, user, 24, void *);

FIELD(pda_snapshot_info, is_entity, 0, bool);
FIELD(pda_snapshot_info, tick_count, 4, uint32_t);
FIELD(pda_snapshot_info, tick_rate, 8, uint32_t);
FIELD(pda_snapshot_info, entity_count, 12, uint32_t);
FIELD(pda_snapshot_info, seed, 16, uint64_t);
FIELD(pda_snapshot_info, fingerprint, 24, uint64_t);
FIELD(pda_snapshot_info, max_entities, 32, uint32_t);
FIELD(pda_snapshot_info, max_messages, 36, uint32_t);
FIELD(pda_snapshot_info, max_events, 40, uint32_t);
FIELD(pda_snapshot_info, inbox_bytes, 44, uint32_t);
FIELD(pda_snapshot_info, pool_percent, 48, uint32_t);
SIZE(pda_snapshot_info, 56);

FIELD(sampler_handlers, on_chant, 0, void (*)(void *, const pda_event *, pda_text, sampler_School, bool));
FIELD(sampler_handlers, begin_glow, 8, void (*)(void *, const pda_event *, pda_number));
FIELD(sampler_handlers, end_glow, 16, void (*)(void *, const pda_event *, pda_number));
FIELD(sampler_handlers, spawned, 24, void (*)(void *, const pda_event *));
FIELD(sampler_handlers, despawned, 32, void (*)(void *, const pda_event *));
FIELD(sampler_handlers, fault, 40, void (*)(void *, const pda_event *));

FIELD(sampler_queries, can_see, 0, bool (*)(void *, pda_entity));
FIELD(sampler_queries, user, 8, void *);
