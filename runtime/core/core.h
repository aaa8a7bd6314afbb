/* What the files of the core offer one another and the add-ons, beyond what the engine needs. */
#ifndef PDA_CORE_H
#define PDA_CORE_H

#include "def.h"
#include "pda/engine/run.h"

/* malloc and free; in a freestanding build, nothing. */
pda_allocator pda_default_allocator(void);

const pda_engine *pda_engine_of(const pda_world *world);

/* ---- events.c ---- */

/* In `event`, kind is a pda_event_kind, target the instance and given the reason. */
void pda_emit(pda_run *run, pda_message event, uint32_t count, const pda_value *values);
void pda_begin_events(pda_world *world);
/* Puts what the workers have emitted since the last call in slot order, and adds it to the tick's events. */
void pda_join_events(pda_world *world);
void pda_number_events(pda_world *world);

/* ---- share.c, sort.c ---- */

void pda_share_blocks(pda_world *world, pda_block_fn *run, bool worthwhile);

/* Sorts the world's keys by their upper halves, which are at most `highest`. Equal ones keep their order. */
void pda_sort_keys(pda_world *world, uint32_t highest);

/* ---- post.c, routes.c ---- */

/* Reports a fault between two waves. */
void pda_blame_sender(pda_world *world, const pda_message *message, pda_fault fault);
/* Makes the outboxes the next wave's messages, with keys in the order of their senders. */
void pda_collect_post(pda_world *world);
/* Sorts them by their receivers' slots without the lowest `shift` bits, and leaves that in the keys' upper halves. */
void pda_sort_post(pda_world *world, uint32_t shift);
void pda_lay_out_routes(pda_world *world, pda_carver *carver);

/* ---- match.c ---- */

/* Turns a match that the game wrote into at most PDA_MOST_VALUES sets, negated where they are excluded. */
pda_status pda_parse_match(const pda_tables *tables, const char *match, pda_value *sets, uint32_t *count);
bool pda_sets_match(const pda_tables *tables, const pda_value *sets, uint32_t count, pda_id state);

/* ---- reflect.c, cooldowns.c, lists.c ---- */

/* Its place in the character, or -1. */
int pda_find_attribute(const pda_tables *tables, pda_id character, pda_id key);
int pda_find_cooldown(const pda_tables *tables, pda_id character, pda_id key);
static inline pda_value *pda_open_members(pda_run *run) {
    return pda_worker_of(run)->members += pda_world_of(run)->member_room;
}
/* A list is its count, then its items. Code from a file may have written any count. */
static inline uint32_t pda_item_count(const pda_value *list, uint32_t size) {
    return (uint64_t)list[0] < size ? (uint32_t)list[0] : size;
}
void pda_append_item(pda_value *list, uint32_t size, pda_value value);

/* ---- life.c ---- */

/* Takes the lowest free slot. */
bool pda_claim_slot(pda_worker *worker, uint32_t *slot);
/* Brings the free slots in line with its generation. */
void pda_note_slot(pda_world *world, uint32_t slot);
/* Makes the focused record a fresh one. Then the values that were given are written, and pda_fill_attributes is told
 * which, with a bit for each place. */
void pda_clear_record(pda_run *run, pda_id character, pda_entity owner);
void pda_fill_attributes(pda_run *run, const uint64_t *given);
/* A base frame or the floor without its state, with a clock that starts now. */
uint32_t pda_layer_frame(pda_run *run, uint32_t layer);
/* Gives slots to the spawns among the wave's messages. */
void pda_place_spawns(pda_world *world);
void pda_free_dead(pda_world *world);

/* ---- view.c ---- */

static inline pda_value pda_distance(const pda_value *a, const pda_value *b) {
    return pda_length(pda_sub(a[0], b[0]), pda_sub(a[1], b[1]), pda_sub(a[2], b[2]));
}

/* Renews the views of the entities that have changed. */
void pda_publish(pda_world *world);

/* The room that a copy of any entity needs. */
static inline size_t pda_most_image_words(const pda_world *world) {
    return 1 + (world->layout.stride + world->spills.page_bytes + world->pendings.page_bytes) / sizeof(pda_value);
}

/* ---- values.c, calls.c, read.c, reflect.c ---- */

bool pda_type_has(const pda_tables *tables, pda_type type, pda_value value);
pda_status pda_check_send(const pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments,
                          size_t count);
/* `left` is the count of the arguments. */
pda_status pda_send_many_with_care(pda_world *world, const pda_entity *entities, const pda_id *inputs, size_t count,
                                   const pda_value *arguments, size_t left);
pda_status pda_send_with_care(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments,
                              size_t count, pda_entity sender);

/* In words. */
static inline size_t pda_inbox_room(const pda_world *world) {
    return (size_t)((pda_value *)(void *)world->last_call - world->next_value);
}

/* A run that may only read the entity; NULL if that is not there. */
pda_run *pda_peek(pda_world *world, pda_entity entity);

/* False if either is NULL. */
bool pda_same_name(const char *a, const char *b);

#endif
